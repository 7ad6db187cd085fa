package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// firefox is driven through Marionette, its built-in form of WebDriver, since Debian 12 has no geckodriver.
// A message is its length, a colon and JSON.
type firefox struct {
	process    *exec.Cmd
	connection net.Conn
	incoming   *bufio.Reader
	lastID     int
}

// firefoxSettings has Marionette choose a free port, and keeps Firefox's own services off the network.
const firefoxSettings = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
`

func startFirefox(t *testing.T, profile string) driver {
	t.Helper()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600); err != nil {
		t.Fatal(err)
	}
	name := "firefox-esr"
	if _, err := exec.LookPath(name); err != nil {
		name = "firefox"
	}
	f := &firefox{process: program(t, profile, name, "--headless", "--marionette", "--no-remote", "--profile", profile)}
	f.process.Env = append(f.process.Env, "MOZ_HEADLESS_WIDTH=500", "MOZ_HEADLESS_HEIGHT=900")
	portFile := filepath.Join(profile, "MarionetteActivePort")
	_ = os.Remove(portFile) // the last run's
	launch(t, f.process)
	eventually(t, func() error {
		port, err := os.ReadFile(portFile)
		if err == nil {
			f.connection, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return err
	})
	f.incoming = bufio.NewReader(f.connection)
	must(t, f.receive) // its greeting
	if _, err := f.send(driverCommand{marionette: "WebDriver:NewSession"}, object{}); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *firefox) receive() ([]byte, error) {
	if err := f.connection.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return nil, err
	}
	var length int
	if _, err := fmt.Fscanf(f.incoming, "%d:", &length); err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err := io.ReadFull(f.incoming, message)
	return message, err
}

func (f *firefox) send(command driverCommand, params object) (json.RawMessage, error) {
	const typeOfCommands = 0
	f.lastID++
	message, err := json.Marshal([]any{typeOfCommands, f.lastID, command.marionette, params})
	if err != nil {
		return nil, err
	}
	if _, err := fmt.Fprintf(f.connection, "%d:%s", len(message), message); err != nil {
		return nil, err
	}
	reply, err := f.receive()
	if err != nil {
		return nil, err
	}
	var failure struct{ Error, Message string }
	var result struct{ Value json.RawMessage }
	// A reply is its type, the command's id, a failure and a result.
	if err := json.Unmarshal(reply, &[]any{nil, nil, &failure, &result}); err != nil {
		return nil, err
	}
	if failure.Error != "" {
		return nil, fmt.Errorf("%s: %s: %s", command.marionette, failure.Error, failure.Message)
	}
	return result.Value, nil
}

func (f *firefox) quit() {
	_, _ = f.send(driverCommand{marionette: "Marionette:Quit"}, object{})
	f.connection.Close()
	outwait(f.process)
}
