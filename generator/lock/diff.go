package lock

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"loremaster/rules/dice"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// Difference shows how a wording changed: its text word by word, its values,
// and how a table's odds moved.
func Difference(before, after Wording) *view.Node {
	whole := view.El("div.difference")
	if before.Name != after.Name {
		whole.Add(view.El("p", view.Say("{label}: {text}", view.Say("Name"), wordByWord(before.Name, after.Name))))
	}
	if before.Text != after.Text {
		whole.Add(view.El("p.wording", wordByWord(before.Text, after.Text)))
	}
	if before.Dice != after.Dice {
		whole.Add(view.El("p", view.Say("{label}: {text}", view.Say("Dice"), wordByWord(before.Dice, after.Dice))))
	}
	switch {
	case slices.Equal(before.Rows, after.Rows):
	case allWays(before.Rows) > 0 && allWays(after.Rows) > 0:
		whole.Add(oddsMoved(before.Rows, after.Rows))
	default:
		whole.Add(lineByLine(rowTexts(before.Rows), rowTexts(after.Rows)))
	}
	if !slices.Equal(before.Values, after.Values) {
		whole.Add(lineByLine(before.Values, after.Values))
	}
	if len(whole.Kids) == 0 {
		whole.Add(view.El("p", view.Say("Its words are the same; only what its rows lead to has changed.")))
	}
	return whole
}

func wordByWord(before, after string) *view.Node {
	line := view.Group()
	eachRun(wordsOf(before), wordsOf(after), func(tag string, words []string) {
		line.Add(view.El(tag, strings.Join(words, " ")), " ")
	})
	return line
}

// wordsOf takes a line's end for a word, so that paragraphs stay apart.
func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ReplaceAll(text, "\n", " \n "), func(r rune) bool { return r == ' ' })
}

func lineByLine(before, after []string) *view.Node {
	list := view.El("ul")
	eachRun(before, after, func(tag string, lines []string) {
		for _, line := range lines {
			if tag != "" {
				list.Add(view.El("li", view.El(tag, line)))
			}
		}
	})
	return list
}

// eachRun visits the runs of items that are kept (""), removed ("del") and added ("ins").
func eachRun(before, after []string, visit func(tag string, items []string)) {
	run := func(tag string, items []string) {
		if len(items) > 0 {
			visit(tag, items)
		}
	}
	kept := 0
	for _, edit := range lcs.DiffLines(before, after) {
		run("", before[kept:edit.Start])
		run("del", before[edit.Start:edit.End])
		run("ins", after[edit.ReplStart:edit.ReplEnd])
		kept = edit.End
	}
	run("", before[kept:])
}

func rowTexts(rows []Row) (texts []string) {
	for _, row := range rows {
		texts = append(texts, strings.TrimSpace(row.Roll+" "+row.Text))
	}
	return texts
}

func allWays(rows []Row) (ways float64) {
	for _, row := range rows {
		ways += row.Ways
	}
	return ways
}

// oddsMoved compares each result, whichever rows give it.
func oddsMoved(before, after []Row) *view.Node {
	var results []string
	for _, row := range slices.Concat(before, after) {
		if !slices.Contains(results, row.Text) {
			results = append(results, row.Text)
		}
	}
	var rows []*view.Node
	for _, result := range results {
		was, now := oddsOf(before, result), oddsOf(after, result)
		if was.In(nil) != now.In(nil) {
			rows = append(rows, view.Row(result, view.El("del", view.Said(was)), view.El("ins", view.Said(now))))
		}
	}
	return view.TableUnder([]any{view.Say("Result"), view.Say("Was"), view.Say("Now")}, rows...)
}

// oddsOf words the chance of a result, and the rolls that give it.
func oddsOf(rows []Row, result string) words.Text {
	var rolls []string
	ways := 0.0
	for _, row := range rows {
		if row.Text == result {
			rolls = append(rolls, row.Roll)
			ways += row.Ways
		}
	}
	if rolls == nil {
		return words.Later("{chance}, not on the table", words.Percent("0%"))
	}
	return words.Later("{chance}, on {rolls}", words.Percent(dice.Percent(ways/allWays(rows))), strings.Join(rolls, ", "))
}
