//go:build unix

package receipt

import (
	"time"

	"golang.org/x/sys/unix"
)

func stampOf(name string) (stamp, error) {
	var info unix.Stat_t
	err := unix.Stat(name, &info)
	return stamp{size: info.Size, modified: time.Unix(info.Mtim.Unix()), changed: time.Unix(info.Ctim.Unix())}, err
}
