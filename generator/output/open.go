//go:build !js

package output

import "syscall"

// nonBlocking means nothing to a file, but saves package os four system calls.
const nonBlocking = syscall.O_NONBLOCK
