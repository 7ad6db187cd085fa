package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
)

// webKit is WebKitGTK, which shares its engine with Safari.
type webKit struct {
	server *exec.Cmd
	url    string // of the server, and then of its session
}

func startWebKit(t *testing.T, profile string) driver {
	t.Helper()
	browser := program(t, profile, "gjs")
	browserScript := must(t, func() (string, error) { return filepath.Abs("testdata/webkit-browser.js") })
	port := freePort(t)
	server := program(t, profile, "WebKitWebDriver", "--host=127.0.0.1", "--port="+port)
	server.Env = append(server.Env, "DISPLAY="+virtualScreen(t), "GDK_BACKEND=x11", "NO_AT_BRIDGE=1",
		"WEBKIT_DISABLE_COMPOSITING_MODE=1") // with no graphics card, compositing is slow
	launch(t, server)

	w := &webKit{server: server, url: "http://127.0.0.1:" + port}
	eventually(t, func() error {
		_, err := w.send(driverCommand{method: "GET", path: "/status"}, nil)
		return err
	})
	options := object{"webkitgtk:browserOptions": object{"binary": browser.Path, "args": []string{browserScript, profile}}}
	reply, err := w.send(driverCommand{method: "POST", path: "/session"}, object{"capabilities": object{"alwaysMatch": options}})
	if err != nil {
		t.Fatal(err)
	}
	w.url += "/session/" + decode[struct{ SessionID string }](t, reply).SessionID
	return w
}

func (w *webKit) send(command driverCommand, params object) (json.RawMessage, error) {
	var body bytes.Buffer
	if params != nil {
		if err := json.NewEncoder(&body).Encode(params); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequest(command.method, w.url+command.path, &body)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", command.path, reply.Value)
	}
	return reply.Value, nil
}

func (w *webKit) quit() {
	_, _ = w.send(driverCommand{method: "DELETE"}, nil)
	end(w.server)
}

func freePort(t *testing.T) string {
	t.Helper()
	listener := must(t, func() (net.Listener, error) { return net.Listen("tcp", "127.0.0.1:0") })
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// virtualScreen starts an X server, since WebKitGTK has no headless mode, and returns its name.
func virtualScreen(t *testing.T) string {
	t.Helper()
	server := program(t, scratch, "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x900x24")
	printed := must(t, server.StdoutPipe)
	launch(t, server)
	var number int
	if _, err := fmt.Fscan(printed, &number); err != nil {
		t.Fatal("Xvfb did not start: ", err)
	}
	return fmt.Sprint(":", number)
}
