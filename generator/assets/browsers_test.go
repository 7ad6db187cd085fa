package assets

import (
	"os"
	"regexp"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
)

func TestTheDocsAndTheLinterNameTheBrowsersThatAreBuiltFor(t *testing.T) {
	names := map[api.EngineName]string{api.EngineChrome: "Chrome", api.EngineFirefox: "Firefox", api.EngineSafari: "Safari"}
	for _, file := range []string{"README.md", "docs/authors/themes.md", "eslint.config.js"} {
		text, err := os.ReadFile("../../" + file)
		if err != nil {
			t.Fatal(err)
		}
		for _, browser := range oldestBrowsers {
			want := names[browser.Name] + " " + browser.Version
			got := regexp.MustCompile(names[browser.Name] + ` \d+(\.\d+)?`).Find(text)
			if string(got) != want {
				t.Errorf("%s says %q, want %q", file, got, want)
			}
		}
	}
}
