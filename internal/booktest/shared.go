package booktest

import (
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
)

var checkout = sync.OnceValue(func() string {
	root, _ := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	return strings.TrimSpace(string(root))
})

// HasShared reports whether the reference material is beside the checkout.
func HasShared() bool {
	_, err := os.Stat(filepath.Join(checkout(), "../shared"))
	return err == nil
}

// Shared returns the path of reference material kept beside the checkout, which
// is not ours to publish. It skips the test if that whole folder is absent.
func Shared(t testing.TB, name string) string {
	t.Helper()
	if !HasShared() {
		t.Skipf("the reference material ../shared/%s is not here", name)
	}
	path := filepath.Join(checkout(), "../shared", name)
	if _, err := os.Stat(path); err != nil {
		Lacking(t, err)
	}
	return path
}

// SharedCSV reads a file of reference figures, a row at a time by heading.
func SharedCSV(t testing.TB, name string) (rows []map[string]string) {
	t.Helper()
	file, err := os.Open(Shared(t, name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	records, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, heading := range records[0] {
			row[heading] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// Corpus writes a synthetic wiki of so many pages, and returns its folder.
func Corpus(t testing.TB, pages int) string {
	t.Helper()
	dir := t.TempDir()
	if err := exec.Command(Shared(t, "tools/make-corpus"), dir, strconv.Itoa(pages)).Run(); err != nil {
		Lacking(t, "cannot run ../shared/tools/make-corpus: "+err.Error())
	}
	return dir
}
