package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// window is to WebKit and Firefox what tab is to Chromium, with the few methods that their tests need.
type window struct {
	t      *testing.T
	driver driver
	site   *site
}

func decode[T any](t *testing.T, encoded json.RawMessage) (value T) {
	t.Helper()
	if err := json.Unmarshal(encoded, &value); err != nil {
		t.Fatalf("%v: %s", err, encoded)
	}
	return value
}

func (w *window) send(command driverCommand, params object) json.RawMessage {
	w.t.Helper()
	return must(w.t, func() (json.RawMessage, error) { return w.driver.send(command, params) })
}

// visit goes to a path from the site's root.
func (w *window) visit(path string) *window {
	w.t.Helper()
	w.send(navigate, object{"url": w.site.URL + path})
	// WebKit's driver answers before the page's scripts have run.
	w.until(`document.readyState == "complete"`)
	return w
}

// until waits for a JavaScript expression, or its promise, to give a true value, which it returns.
// Each %s takes an argument as JSON.
func (w *window) until(expression string, args ...any) json.RawMessage {
	w.t.Helper()
	expression = script(expression, args)
	source := `return Promise.resolve(` + expression + `).then(value =>
		value ? {value} : {page: location.href + "\n" + (document.querySelector("main") ?? document.body).innerText})`
	var outcome struct {
		Value json.RawMessage
		Page  string
	}
	eventually(w.t, func() error {
		reply, err := w.driver.send(executeScript, object{"script": source, "args": []any{}})
		if err == nil {
			err = json.Unmarshal(reply, &outcome)
		}
		if outcome.Value == nil {
			return fmt.Errorf("never true: %s (%w)\nat %.2000s", expression, err, outcome.Page)
		}
		return nil
	})
	return outcome.Value
}

// waitText waits until some element that matches holds this text.
func (w *window) waitText(selector, text string) *window {
	w.t.Helper()
	w.until(`[...document.querySelectorAll(%s)].some(e => e.textContent.includes(%s))`, selector, text)
	return w
}

// text returns the text of the first element that matches, once it has some.
func (w *window) text(selector string) string {
	w.t.Helper()
	const settledText = `!document.querySelector(".widget[aria-busy]") && document.querySelector(%s)?.textContent.trim()`
	return decode[string](w.t, w.until(settledText, selector))
}

// click clicks the first visible element that matches and holds the text, with the mouse.
func (w *window) click(selector, text string) *window {
	w.t.Helper()
	at := decode[[2]float64](w.t, w.until(`(`+steadyMiddle+`)(`+firstVisible+`)`, selector, text))
	return w.perform("pointer", []object{
		{"type": "pointerMove", "x": int(at[0]), "y": int(at[1])},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	})
}

// enterKey is WebDriver's code for Enter.
const enterKey = "\ue007"

// press presses keys wherever the focus is.
func (w *window) press(keys string) *window {
	w.t.Helper()
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	return w.perform("key", actions)
}

func (w *window) perform(device string, actions []object) *window {
	w.t.Helper()
	w.send(performActions, object{"actions": []object{{"type": device, "id": device, "actions": actions}}})
	return w
}

// screenshot saves a PNG named after the test in the folder that SCREENSHOTS names, if it is set.
func (w *window) screenshot() {
	w.t.Helper()
	dir := os.Getenv("SCREENSHOTS")
	if dir == "" {
		return
	}
	picture := decode[[]byte](w.t, w.send(takeScreenshot, object{"full": false}))
	name := filepath.Base(filepath.Dir(w.t.Name())) + "-" + filepath.Base(w.t.Name()) + ".png"
	if err := os.WriteFile(filepath.Join(dir, name), picture, 0o600); err != nil {
		w.t.Fatal(err)
	}
}
