//go:build !linux

package output

import "testing"

// obeyPermissions has work to do only on Linux, where tests often run as root.
func obeyPermissions(*testing.T) {}
