package force

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const strayCommands = "stray-commands"

// CommandTool draws a BattleForce 2 command.
var CommandTool = &tool.Tool{
	Name:    "command",
	Title:   "Draw a BattleForce command",
	Summary: "Draws a BattleForce 2 command from the list of a formation's Clan.",
	Verb:    "Draw",
	Needs:   []string{"command-lists"},
	Reads:   []book.Kind{"table", "formation", "fact", "ruling"},
	Params: func(b *book.Book) []tool.Param {
		formation := tool.Param{
			Name: "force", Label: "Formation", Type: tool.Record, Of: "formation", Required: true,
			Help: "A Clan or a formation, by id or by name.",
		}
		return slices.Concat([]tool.Param{formation}, tool.Options(b, strayCommands), []tool.Param{tool.Rolled, tool.Seed})
	},
	Run: runCommand,
}

func runCommand(r *tool.Run) error {
	formation := tool.Need[*book.Formation](r, r.Text("force"))
	list := commandsOf(r, formation)
	if list == nil {
		const elsewhere = "%s has no command list here; use the Clan's list in the BattleForce 2 rulebook"
		return tool.Forbid("command-lists", elsewhere, formation.Name)
	}
	side := effect.New(r.Book, effect.Facts{"force": formation.ID, "game": "battleforce"})
	draws := 1
	if line := side.Effects("other").Op(effect.Adjust, "command-draws").First(); line != nil {
		draws = min(max(line.Rewrite(draws), 1), len(list.Rows))
		r.Add(line.Step())
	}
	var drawn []string
	var last table.Outcome
	for i := range draws {
		last = table.Roll(r, list, table.Throw{Path: "command" + strconv.Itoa(i+1)})
		drawn = append(drawn, last.Text)
	}
	r.Result = map[string]any{"commands": drawn, "of": len(list.Rows)}
	r.Show(func() *view.Node {
		return view.Group(
			view.Headline(view.El("strong", strings.Join(drawn, " or "))),
			tool.Breakdown(r.Book, r.Steps()),
			table.View(list, 0, last.Index),
		)
	})
	return nil
}

// commandsOf returns the list of a formation or of the nearest one above it, or nil.
func commandsOf(r *tool.Run, formation *book.Formation) *book.Table {
	for _, each := range book.Lineage(r.Book, formation) {
		if list := book.Get[*book.Table](r.Book, "commands-"+each.ID); list != nil {
			return withStrayCommands(r, list)
		}
	}
	return nil
}

// withStrayCommands gives the manual's stray column to a list that lacks its numbers, if that option is on.
func withStrayCommands(r *tool.Run, list *book.Table) *book.Table {
	stray := book.Peek[*book.Table](r.Book, "commands-stray")
	if stray == nil || !list.Draw {
		return list
	}
	isFirstStray := func(row book.Row) bool { return names.Fold(string(row.Roll)) == stray.Rows[0].Cell(0) }
	if slices.ContainsFunc(list.Rows, isFirstStray) || !r.Switched(strayCommands) {
		return list
	}
	r.Book.Read(stray)
	whole := *list
	whole.Rows = slices.Clone(list.Rows)
	for _, row := range stray.Rows {
		whole.Rows = append(whole.Rows, book.Row{Roll: book.Value(row.Cell(0)), Text: row.Cell(1), Origin: book.Inferred})
	}
	return &whole
}
