// Package chromium finds and starts a headless browser, for PDFs and for tests.
package chromium

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/chromedp/chromedp"
)

// Setting is the environment variable that names a browser.
const Setting = "LOREMASTER_CHROMIUM"

// ErrMissing says that there is no browser, and how to get one.
var ErrMissing = errors.New("no Chromium was found; install Chromium, Google Chrome or Microsoft Edge " +
	"(on Debian: sudo apt install chromium), or set " + Setting + " to the path of one")

var usualPlaces = []string{
	"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge",
	"/Applications/Chromium.app/Contents/MacOS/Chromium",
	"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	"/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
	`${LocalAppData}\Google\Chrome\Application\chrome.exe`,
	`${ProgramFiles}\Google\Chrome\Application\chrome.exe`,
	`${ProgramFiles(x86)}\Microsoft\Edge\Application\msedge.exe`,
}

// Find returns the path of the browser that Setting names, or else of one in a usual place.
func Find() (string, error) {
	if named := os.Getenv(Setting); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", fmt.Errorf("%s is %q, which is not a program; "+
				"set it to the path of Chromium, Google Chrome or Microsoft Edge", Setting, named)
		}
		return path, nil
	}
	for _, place := range usualPlaces {
		if path, err := exec.LookPath(os.ExpandEnv(place)); err == nil {
			return path, nil
		}
	}
	return "", ErrMissing
}

// Start starts a browser with an empty profile. It returns a chromedp context
// of its first tab, and a function that closes it.
func Start(parent context.Context) (browser context.Context, stop func(), err error) {
	path, err := Find()
	if err != nil {
		return nil, nil, err
	}
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
	})
	allocator, release := chromedp.NewExecAllocator(parent, options...)
	browser, closeBrowser := chromedp.NewContext(allocator)
	stop = func() {
		closeBrowser()
		release()
	}
	if err := chromedp.Do(browser); err != nil {
		stop()
		return nil, nil, fmt.Errorf("cannot start %s: %w; to use another browser, set %s to its path", path, err, Setting)
	}
	return browser, stop, nil
}
