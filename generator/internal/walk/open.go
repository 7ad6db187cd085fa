//go:build !js

package walk

import (
	"os"
	"syscall"
)

// forReading has O_NONBLOCK, which saves package os four system calls, and a wait on a named pipe.
const forReading = os.O_RDONLY | syscall.O_NONBLOCK
