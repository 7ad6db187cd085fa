package main

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"loremaster/internal/booktest"
)

var (
	codeBlock = regexp.MustCompile("(?s)(.*?)```(\\w+)\n(.*?)```")
	siteFile  = regexp.MustCompile("`((?:club|herons)/[^`]+)`")
)

func TestTutorial(t *testing.T) {
	booktest.Long(t)
	follow(t, "../../docs/authors/tutorial.md", `
exists club.zip club/site.lock
exists club/public/evenings/index.html club/public/r/house-scenario-type/index.html
grep https://example.org/club/r/night-sky/ club/public/sitemap.xml
`)
}

func TestTutorialOfARegiment(t *testing.T) {
	booktest.Long(t)
	follow(t, "../../docs/authors/books.md", `
stdout 'grey-herons is up to date'
status 0 loremaster run initiative force=grey-herons terrain=wetlands --site rivals --json
stdout '"modifier":1,'
status 0 loremaster run force force=grey-herons size=company --site rivals --as mul
stdout -count=12 '<entity chassis="(Locust|Wasp|Griffin|Shadow Hawk|Archer|Warhammer|Stalker|Atlas)"'
status 0 loremaster run cite id=heron-marsh-craft --site rivals
stdout 'Grey Herons'
`)
}

// follow does what a page of the manual tells its reader to do, and then runs a script that checks the outcome.
func follow(t *testing.T, path, checks string) {
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var script, files strings.Builder
	for i, block := range codeBlock.FindAllStringSubmatch(string(page), -1) {
		prose, language, code := block[1], block[2], block[3]
		if language == "sh" {
			for command := range strings.Lines(code) {
				script.WriteString(asScript(command))
			}
			continue
		}
		// The block goes in the last file that its section names.
		section := prose[strings.LastIndex(prose, "\n\n## ")+1:]
		named := siteFile.FindAllStringSubmatch(section, -1)
		target := named[len(named)-1][1]
		if strings.Contains(prose, "Delete the samples") {
			fmt.Fprintf(&script, "exists %[1]s %[2]s\nrm %[1]s %[2]s\n", named[0][1], named[1][1])
		}
		fmt.Fprintf(&files, "-- block%d --\n%s", i, code)
		if strings.Contains(prose, "in place of what is there") {
			fmt.Fprintf(&script, "rm %s\n", target)
		}
		fmt.Fprintf(&script, "prepend block%d %s\n", i, target)
	}
	script.WriteString(checks)

	params := scripts(t.TempDir())
	params.Cmds["prepend"] = func(ts *testscript.TestScript, _ bool, args []string) {
		old, _ := os.ReadFile(ts.MkAbs(args[1]))
		ts.Check(os.WriteFile(ts.MkAbs(args[1]), append([]byte(ts.ReadFile(args[0])), old...), 0o666))
	}
	params.Cmds["visit"] = visit
	if err := os.WriteFile(filepath.Join(params.Dir, "tutorial.txtar"), []byte(script.String()+files.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, params)
}

func asScript(command string) string {
	if strings.HasPrefix(command, "loremaster serve") {
		return "visit " + strings.TrimPrefix(command, "loremaster ")
	}
	line := "status 0 " + strings.ReplaceAll(command, `"`, "'")
	if strings.HasPrefix(command, "loremaster publish") {
		// The bundled books are too many files for two hosts, and nothing else is amiss.
		return line + `stderr '\A(loremaster: warning: (Cloudflare|itch).* at most 1,000 files.*\n){2}\z'` + "\n"
	}
	return line + "! stderr .\n"
}

// visit ARGS… runs loremaster on any free port, and fetches the address that it prints.
func visit(ts *testscript.TestScript, _ bool, args []string) {
	server := exec.Command("loremaster", append(args, "--port", "0")...)
	server.Dir = ts.MkAbs(".")
	printed, err := server.StdoutPipe()
	ts.Check(err)
	ts.Check(server.Start())
	defer func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	}()
	line, _ := bufio.NewReader(printed).ReadString('\n')
	response, err := http.Get(regexp.MustCompile(`http://127\.0\.0\.1:\S+`).FindString(line))
	ts.Check(err)
	ts.Check(response.Body.Close())
	if response.StatusCode != http.StatusOK {
		ts.Fatalf("%s gives %s", line, response.Status)
	}
}
