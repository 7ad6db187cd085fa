package search

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"loremaster/generator/output"
	"loremaster/internal/booktest"
)

// request and answer mirror the types of themes/default/scripts/search/engine.ts.
type request struct {
	Text string `json:"text"`
	Game string `json:"game,omitempty"`
	Book string `json:"book,omitempty"`
	Kind string `json:"kind,omitempty"`
}

type answer struct {
	Results []struct {
		Address, Label, Where string
		Title, Excerpt        marked
	}
	Total, Words               int
	Shortened                  bool
	Absent, Suggestions, Terms []string
	Mended                     []string
}

// marked is text in turn plain and marked. It prints with the marked parts in brackets.
type marked []string

func (m marked) String() (text string) {
	for i, part := range m {
		if i%2 == 1 {
			part = "[" + part + "]"
		}
		text += part
	}
	return text
}

func (m marked) plain() string { return strings.Join(m, "") }

func (a answer) addresses() (list []string) {
	for _, result := range a.Results {
		list = append(list, result.Address)
	}
	return list
}

// ask puts the requests to the page's own search engine.
func ask(t *testing.T, index []output.File, requests ...request) (answers []answer) {
	t.Helper()
	node, err := exec.LookPath("node")
	if err != nil {
		booktest.Lacking(t, "the search page's script is tested under Node.js, which is not on PATH")
	}
	dir := t.TempDir()
	if _, err := output.Write(filepath.Join(dir, "site"), index, nil); err != nil {
		t.Fatal(err)
	}
	script := filepath.Join(dir, "ask.mjs")
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{
			"testdata/ask.ts",
		},
		Outfile:  script,
		Bundle:   true,
		Write:    true,
		Platform: api.PlatformNode,
		Format:   api.FormatESModule,
	})
	if len(built.Errors) > 0 {
		t.Fatal(built.Errors[0].Text)
	}
	input, err := json.Marshal(requests)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), node, script, filepath.Join(dir, "site", Folder))
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	printed, err := command.Output()
	if err == nil {
		err = json.Unmarshal(printed, &answers)
	}
	if err != nil {
		t.Fatal(err)
	}
	return answers
}

func requestsFor(texts ...string) (requests []request) {
	for _, text := range texts {
		requests = append(requests, request{Text: text})
	}
	return requests
}
