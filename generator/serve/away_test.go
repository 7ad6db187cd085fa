package serve

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"loremaster/internal/booktest"
)

func TestASiteThatGoesAwayIsWatchedAgainWhenItIsBack(t *testing.T) {
	// Each takes the site away, and returns what brings it back.
	absences := map[string]func(p *preview) func(){
		"renamed": func(p *preview) func() {
			p.must(os.Rename(p.dir, p.dir+"-away"))
			return func() { p.must(os.Rename(p.dir+"-away", p.dir)) }
		},
		"deleted and restored": func(p *preview) func() {
			p.must(os.CopyFS(p.dir+"-copy", os.DirFS(p.dir)))
			p.must(os.RemoveAll(p.dir))
			return func() { p.must(os.Rename(p.dir+"-copy", p.dir)) }
		},
		"on a drive that is pulled out": func(p *preview) func() {
			drive := filepath.Dir(p.dir)
			p.must(os.Rename(drive, drive+"-away"))
			return func() { p.must(os.CopyFS(drive, os.DirFS(drive+"-away"))) }
		},
	}
	for name, takeAway := range absences {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := booktest.Write(t, map[string]string{"drive/club/site.toml": "title = 'Club'", "drive/club/content/a.md": "Before"})
			p := startIn(t, filepath.Join(dir, "drive/club"))
			bringBack := takeAway(p)
			p.await("/a/", http.StatusOK, "loremaster-overlay")
			bringBack()
			p.await("/a/", http.StatusOK, "Before", "!loremaster-overlay")
			p.save("content/a.md", "After")
			p.await("/a/", http.StatusOK, "After")
		})
	}
}
