package game_test

import (
	"fmt"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/game"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// page is a tool's page as a player works it: through the controls that it shows.
type page struct {
	testing.TB
	engine *tool.Engine
	answer *tool.Answer
	shown  *view.Node
}

// openPage opens a link as the browser does. The dice of a new roll are always the same.
func openPage(t testing.TB, link string) *page {
	t.Helper()
	p := &page{TB: t, engine: booktest.Engine(t)}
	p.engine.Forgiving = true
	p.engine.NewSeed = func() string { return "another" }
	return p.visit(link)
}

func (p *page) visit(link string) *page {
	p.Helper()
	answer, err := p.engine.AskLink(link)
	return p.show(link, answer, err)
}

func (p *page) show(asked string, answer *tool.Answer, err error) *page {
	p.Helper()
	if err != nil {
		p.Fatalf("%s: %v", asked, err)
	}
	p.answer, p.shown = answer, answer.View()
	for _, notice := range answer.Notices {
		if strings.HasPrefix(notice, "Not done") {
			p.Fatalf("%s: %s", asked, notice)
		}
	}
	return p
}

// replays opens the link as it would be posted, which must be the same link and give no warning.
func (p *page) replays() *page {
	p.Helper()
	if posted := p.answer.Link; p.visit(posted).answer.Changed {
		p.Fatalf("%s opens as %s", posted, p.answer.Link)
	}
	return p
}

func (p *page) state() string { return p.answer.Link + "&rev=&" + p.answer.Secrets() }

// lay puts a control's parameters over the present ones.
func (p *page) lay(query string) *page {
	p.Helper()
	return p.visit(p.state() + "&" + query)
}

// edit changes a field.
func (p *page) edit(name, value string) *page {
	p.Helper()
	toolName, args, _ := tool.ParseLink(p.state())
	asked, _ := p.engine.Tool(toolName)
	answer, err := p.engine.Ask(toolName, asked.Amend(p.engine.Book, args, []tool.Arg{{Name: name, Value: value}}))
	return p.show(p.state()+" with "+name+"="+value, answer, err)
}

func walk(node *view.Node, visit func(*view.Node)) {
	if node == nil {
		return
	}
	visit(node)
	for _, kid := range node.Kids {
		walk(kid, visit)
	}
}

func wordsOf(node *view.Node) string {
	var words strings.Builder
	walk(node, func(each *view.Node) { words.WriteString(each.Text) })
	return words.String()
}

func attr(node *view.Node, name string) string {
	value, _ := node.Attr(name)
	return value
}

// controls lists the buttons and links that can be pressed and whose words start so.
func (p *page) controls(start string) (found []*view.Node) {
	walk(p.shown, func(node *view.Node) {
		if _, disabled := node.Attr("disabled"); disabled || node.Tag != "button" && node.Tag != "a" {
			return
		}
		if strings.HasPrefix(wordsOf(node), start) || strings.HasPrefix(attr(node, "aria-label"), start) {
			found = append(found, node)
		}
	})
	return found
}

func (p *page) use(control *view.Node) *page {
	p.Helper()
	if control.Tag == "a" {
		return p.visit(attr(control, "href"))
	}
	return p.lay(attr(control, "data-set"))
}

// press uses the first control that starts with each of these words, in turn.
func (p *page) press(labels ...string) *page {
	p.Helper()
	for _, label := range labels {
		found := p.controls(label)
		if len(found) == 0 {
			p.Fatalf("%s has no control %q:\n%s", p.answer.Link, label, p.text())
		}
		p.use(found[0])
	}
	return p
}

// marks lists what the menu of a unit offers.
func (p *page) marks(unit string) (queries []string) {
	walk(p.shown, func(form *view.Node) {
		if form.Tag != "form" || attr(form, "data-set") != "do=mark&do.unit="+unit {
			return
		}
		walk(form, func(option *view.Node) {
			if _, chosen := option.Attr("selected"); option.Tag == "option" && !chosen {
				queries = append(queries, attr(form, "data-set")+"&do.as="+attr(option, "value"))
			}
		})
	})
	return queries
}

// mark chooses a status in the menu of each of these units.
func (p *page) mark(status string, units ...string) *page {
	p.Helper()
	p.press("Units")
	for _, unit := range units {
		query := fmt.Sprintf("do=mark&do.unit=%s&do.as=%s", unit, status)
		if !strings.Contains(strings.Join(p.marks(unit), " "), query) {
			p.Fatalf("%s cannot be marked as %s in %s", unit, status, p.answer.Link)
		}
		p.lay(query)
	}
	return p
}

func (p *page) text() string { return wordsOf(p.shown) }

func (p *page) says(texts ...string) *page {
	p.Helper()
	for _, text := range texts {
		if !strings.Contains(p.text(), text) {
			p.Errorf("%s does not say %q:\n%s", p.answer.Link, text, p.text())
		}
	}
	return p
}

func (p *page) neverSays(text string) *page {
	p.Helper()
	if strings.Contains(p.text(), text) {
		p.Errorf("%s says %q:\n%s", p.answer.Link, text, p.text())
	}
	return p
}

func (p *page) game() *game.Game { return p.answer.Result.(*game.Game) }

func (p *page) export(format string) string {
	p.Helper()
	text, err := p.answer.Export(format)
	if err != nil {
		p.Fatal(err)
	}
	return text
}

// forceOf writes all that a player sees of a side's force.
func forceOf(side *game.Side) string {
	parts := []string{side.Force.Force, side.Line, side.Experience, fmt.Sprint(side.Points(), " Points")}
	for _, unit := range side.Mechs() {
		parts = append(parts, fmt.Sprintf("%s %d/%d", unit.Name, unit.Gunnery, unit.Piloting))
	}
	return strings.Join(parts, "; ")
}

// scene writes all of a set-up but its forces.
func scene(g *game.Game) string {
	return fmt.Sprint(g.Type, g.Sides[0].Role, g.Terrain, g.Mapsheets, g.Setup.LaysFirst, g.Setup.PicksEdge)
}

// unitButtons lists the rows of the units that can be pressed.
func (p *page) unitButtons() (found []*view.Node) {
	walk(p.shown, func(node *view.Node) {
		if node.Tag == "button" && attr(node, "class") == "unit" {
			found = append(found, node)
		}
	})
	return found
}
