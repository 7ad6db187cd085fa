package output

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// obeyPermissions makes root, who may write anywhere, an ordinary user for the rest of the test.
// That user is given the test's temporary folder.
func obeyPermissions(t *testing.T) {
	t.Helper()
	if os.Geteuid() != 0 {
		return
	}
	const nobody = 65534
	temporary := filepath.Dir(t.TempDir())
	must(t, filepath.WalkDir(temporary, func(path string, _ fs.DirEntry, _ error) error { return os.Lchown(path, nobody, nobody) }))
	must(t, syscall.Seteuid(nobody))
	t.Cleanup(func() { must(t, syscall.Seteuid(0)) })
}
