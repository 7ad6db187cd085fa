package loremaster

import (
	"io/fs"
	"strings"
	"testing"
)

func TestTheProgramCarriesNoTestOfAScript(t *testing.T) {
	err := fs.WalkDir(Bundled, ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".test.ts") {
			t.Errorf("%s is embedded; move it to internal/scripttest", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
