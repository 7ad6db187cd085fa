//go:build !unix

package receipt

import "os"

// stampOf has only the time of the last write to go by here.
func stampOf(name string) (stamp, error) {
	info, err := os.Stat(name)
	if err != nil {
		return stamp{}, err
	}
	return stamp{size: info.Size(), modified: info.ModTime(), changed: info.ModTime()}, nil
}
