package e2e

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// driver speaks WebDriver to one run of a browser other than Chromium.
type driver interface {
	// send gives a command, and returns its value.
	send(command driverCommand, params object) (json.RawMessage, error)
	// quit closes the browser as its user would, and waits until it has gone.
	quit()
}

// object is a JSON object.
type object = map[string]any

// driverCommand is one command, as WebKit's driver and Firefox name it.
type driverCommand struct{ method, path, marionette string }

var (
	navigate       = driverCommand{method: "POST", path: "/url", marionette: "WebDriver:Navigate"}
	executeScript  = driverCommand{method: "POST", path: "/execute/sync", marionette: "WebDriver:ExecuteScript"}
	performActions = driverCommand{method: "POST", path: "/actions", marionette: "WebDriver:PerformActions"}
	takeScreenshot = driverCommand{method: "GET", path: "/screenshot", marionette: "WebDriver:TakeScreenshot"}
)

// program prepares to run an installed program, with a home folder of its own.
func program(t *testing.T, home, name string, args ...string) *exec.Cmd {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		lacking(t, name+" is not installed; .ci/run lists the packages")
	}
	process := exec.Command(name, args...)
	process.Env = append(os.Environ(), "HOME="+home, "XDG_CACHE_HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home)
	return process
}

// launch starts a program, and ends it after the test if it is still running.
func launch(t *testing.T, process *exec.Cmd) {
	t.Helper()
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { end(process) })
}

// end interrupts a program and waits for it. It does nothing to one that has ended.
func end(process *exec.Cmd) {
	_ = process.Process.Signal(os.Interrupt)
	outwait(process)
}

// outwait waits for a program to end, and kills it if it will not.
func outwait(process *exec.Cmd) {
	timer := time.AfterFunc(patience, func() { _ = process.Process.Kill() })
	defer timer.Stop()
	_ = process.Wait()
}

// eventually tries until there is no error, and fails the test with the last one if that takes too long.
func eventually(t *testing.T, try func() error) {
	t.Helper()
	for start := time.Now(); ; time.Sleep(25 * time.Millisecond) {
		err := try()
		if err == nil {
			return
		}
		if time.Since(start) > patience {
			t.Fatal(err)
		}
	}
}

// newProfile makes a folder for a browser's data. It is removed with the run's scratch folder,
// since a browser's last processes may write there for a moment after it quits.
func newProfile(t *testing.T) string {
	t.Helper()
	profile := filepath.Join(scratch, "profile-"+rand.Text())
	if err := os.Mkdir(profile, 0o700); err != nil {
		t.Fatal(err)
	}
	return profile
}
