package table

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

const (
	mostTexts   = 20
	manyTexts   = 10
	mostRerolls = 500
)

var generateTool = &tool.Tool{
	Name:      "generate",
	Title:     words.Phrase("Generate"),
	Summary:   words.Phrase("Makes a name, a character or an encounter from the tables. Reroll any part and keep the rest."),
	Verb:      words.Phrase("Make another"),
	NeedsKind: "generator",
	GivesWay:  true,
	Reads:     []book.Kind{"generator", "table"},
	Params: func(*book.Book) []tool.Param {
		seed := tool.Seed
		seed.Owns = []string{"reroll"}
		return []tool.Param{
			{Name: "id", Label: words.Phrase("Generator"), Type: tool.Record, Of: "generator", Required: true,
				Owns: []string{"reroll", tool.Rolled.Name}, Help: words.Phrase("The generator's id or name.")},
			{Name: "count", Label: words.Phrase("How many"), Type: tool.Number, Min: 1, Max: mostTexts, Default: "1", Rare: true},
			{Name: "reroll", Label: words.Phrase("Rerolls"), Hidden: true, Parse: parseRerolls,
				Help: words.Phrase(
					"The parts that were rolled again, once for each time: 3 is the third part, and 2.3 that of the second text.")},
			tool.Rolled,
			seed,
		}
	},
	Run: runGenerate,
}

// generateResult is the first text, and all of them if there are several.
type generateResult struct {
	generated
	All []generated `json:"all,omitempty"`
}

func parseRerolls(_ *book.Book, value string) (string, error) {
	parts := tool.Split(value)
	if len(parts) > mostRerolls {
		return "", words.Error("these are too many rerolls; the limit is {most}", mostRerolls)
	}
	for _, part := range parts {
		if strings.Trim(part, "0123456789.") != "" {
			return "", words.Error("{value} is not the number of a part, such as 3", tool.Quote(part))
		}
	}
	return strings.Join(parts, ","), nil
}

// partName is how the reroll parameter names a part of a text. Both count from 1.
func partName(text, part int) string {
	if text == 1 {
		return strconv.Itoa(part)
	}
	return strconv.Itoa(text) + "." + strconv.Itoa(part)
}

func runGenerate(r *tool.Run) error {
	generator := tool.Need[*book.Generator](r, r.Text("id"))
	rerolled := map[string]int{}
	for _, name := range r.List("reroll") {
		rerolled[name]++
	}
	texts := make([]generated, r.Int("count"))
	for i := range texts {
		// The path leaves the id out, so that renaming a generator changes no posted text.
		one := making{run: r, path: "generate/" + strconv.Itoa(i+1)}
		one.rerolls = func(part int) int { return rerolled[partName(i+1, part)] }
		texts[i] = one.fill(generator)
	}
	result := generateResult{generated: texts[0]}
	if len(texts) > 1 {
		result.All = texts
	}
	r.Result = result
	r.Show(func() *view.Node { return generatedView(r, generator, texts) })
	return nil
}

func generatedView(r *tool.Run, generator *book.Generator, texts []generated) *view.Node {
	workings := view.PageOnly(view.Fold(r.Say("How it was rolled"), tool.Breakdown(r.Book, r.Steps())))
	if len(texts) == 1 {
		return view.Group(
			filledText(generator, texts[0]).Class("headline"),
			rerollButtons(r, generator, texts[0], 1),
			view.Controls(view.Button(r.Say("Make ten"), tool.Query("count", strconv.Itoa(manyTexts)))),
			workings,
		)
	}
	list := view.El("ol.generated-list")
	for i, made := range texts {
		rerolls := view.Fold(r.Say("Reroll a part"), rerollButtons(r, generator, made, i+1))
		list.Add(view.El("li", filledText(generator, made), view.PageOnly(rerolls)))
	}
	return view.Group(list, view.Controls(view.Button(r.Say("Make just one"), tool.Query("count", "1"))), workings)
}

// filledText shows a text with what was rolled picked out.
func filledText(generator *book.Generator, made generated) *view.Node {
	text := view.El("p.generated")
	for i, part := range generator.Parts {
		text.Add(withBreaks(part.Words))
		if i < len(made.Parts) {
			gap := made.Parts[i]
			text.Add(view.El("span.rolled-part", view.Link(gap.Record, withBreaks(gap.Text))))
		}
	}
	return text
}

func withBreaks(text string) *view.Node {
	lines := view.Group()
	for i, line := range strings.Split(text, "\n") {
		if i > 0 {
			lines.Add(view.El("br"))
		}
		lines.Add(line)
	}
	return lines
}

// rerollButtons offers to roll each part of a text again. A player's own dice go by their order, so they allow no rerolls.
func rerollButtons(r *tool.Run, generator *book.Generator, made generated, text int) *view.Node {
	earlier := r.List("reroll")
	if r.Has(tool.Rolled.Name) || len(earlier) >= mostRerolls {
		return nil
	}
	buttons := view.Controls(view.El("span.label", r.Say("Reroll")))
	for i := range generator.Parts {
		if part := &generator.Parts[i]; part.Rolls() {
			rerolls := strings.Join(append(slices.Clip(earlier), partName(text, i+1)), ",")
			label := part.Label
			if part.Dice == label {
				// Three buttons that say only "3D6" could not be told apart.
				label += ": " + made.Parts[i].Text
			}
			buttons.Add(view.Button(label, tool.Query("reroll", rerolls)))
		}
	}
	return buttons.Class("rerolls")
}
