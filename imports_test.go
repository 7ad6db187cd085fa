package loremaster

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// gameFolders lists the packages that belong to a game. All the others are the engine.
var gameFolders = []string{
	"internal/games",
	"generator/importer",
	"rules/attack", "rules/battle", "rules/battletech", "rules/force", "rules/game",
	"rules/movement", "rules/mtf", "rules/scenario", "rules/solo",
	"rules/internal/battlevalue", "rules/internal/design", "rules/internal/livesheet", "rules/internal/mech",
	"rules/internal/outline", "rules/internal/paper", "rules/internal/printlist", "rules/internal/recordsheet",
	"rules/internal/showcase", "rules/internal/weapons",
	"rules/crusade",
}

func under(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
}

// eachImport visits every import of the project's files, tests aside.
func eachImport(t *testing.T, visit func(file, imported string)) {
	t.Helper()
	for _, folder := range []string{"cmd", "generator", "internal", "rules"} {
		err := fs.WalkDir(os.DirFS("."), folder, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
			if err != nil {
				return err
			}
			for _, spec := range file.Imports {
				visit(name, strings.Trim(spec.Path.Value, `"`))
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

// Imports point one way, cmd to generator to rules, and rules stays on the standard library.
func TestImportsPointOneWay(t *testing.T) {
	eachImport(t, func(file, imported string) {
		top, _, _ := strings.Cut(imported, "/")
		standard := top != "loremaster" && !strings.Contains(top, ".")
		switch {
		case under(file, "rules") && !standard && !under(imported, "loremaster/rules"),
			under(file, "generator") && under(imported, "loremaster/cmd"),
			under(file, "cmd/widget") && under(imported, "loremaster/generator"):
			t.Errorf("%s imports %s", file, imported)
		}
	})
}

func TestTheEngineImportsNoGame(t *testing.T) {
	eachImport(t, func(file, imported string) {
		// The programs list the games, and a deprecated.go keeps names that were released.
		exempt := under(file, gameFolders...) || under(file, "cmd", "internal/release", "internal/booktest") ||
			path.Base(file) == "deprecated.go"
		if folder, ours := strings.CutPrefix(imported, "loremaster/"); ours && under(folder, gameFolders...) && !exempt {
			t.Errorf("%s is part of the engine, and imports %s", file, imported)
		}
	})
}
