package receipt

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

// built makes a site of one page and its output in the current folder, and keeps their receipt.
func built(t *testing.T, started time.Time) Order {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Chdir(t.TempDir())
	write(t, "site/content/page.md", "one")
	write(t, "site/books/.keep", "")
	write(t, "site/.git/index", "")
	write(t, "site/public/index.html", "<p>one")
	order := Order{Site: "site", Out: "site/public"}
	order.Keep(Receipt{Folders: []string{"site", "site/content"}, Files: []string{"index.html"}, Pages: 1}, started)
	// The disk's clock must move on before the next change.
	time.Sleep(30 * time.Millisecond)
	return order
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestAReceiptHoldsUntilAFileChanges(t *testing.T) {
	for name, change := range map[string]func(*testing.T){
		"an edit":            func(t *testing.T) { write(t, "site/content/page.md", "two") },
		"a new page":         func(t *testing.T) { write(t, "site/content/more.md", "") },
		"a new folder":       func(t *testing.T) { write(t, "site/themes/a.css", "") },
		"a first book":       func(t *testing.T) { write(t, "site/books/one/label", "") },
		"a page deleted":     func(*testing.T) { _ = os.Remove("site/content/page.md") },
		"the output edited":  func(t *testing.T) { write(t, "site/public/index.html", "<p>two") },
		"the output deleted": func(*testing.T) { _ = os.RemoveAll("site/public") },
		"an edit that keeps the file's time": func(t *testing.T) {
			before, _ := os.Stat("site/content/page.md")
			write(t, "site/content/page.md", "two")
			_ = os.Chtimes("site/content/page.md", before.ModTime(), before.ModTime())
		},
	} {
		t.Run(name, func(t *testing.T) {
			order := built(t, time.Now().Add(time.Minute))
			write(t, "site/.git/lock", "")
			if found := order.Find(); found == nil || found.Pages != 1 {
				t.Fatalf("before any change, the receipt is %+v", found)
			}
			change(t)
			if order.Find() != nil {
				t.Error("the receipt still holds")
			}
		})
	}
}

func TestAReceiptIsForOneOrder(t *testing.T) {
	order := built(t, time.Now().Add(time.Minute))
	order.BaseURL = "https://example.org/"
	if order.Find() != nil {
		t.Error("the receipt holds for another address")
	}
}

func TestASiteThatIsEditedDuringItsBuildGetsNoReceipt(t *testing.T) {
	if built(t, time.Now()).Find() != nil {
		t.Error("there is a receipt")
	}
}
