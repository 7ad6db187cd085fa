package cite

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/view"
)

// formation returns what a formation's page shows: its rules, the formations under it, and the rules that it inherits.
func (w *writer) formation(formation *book.Formation) []*view.Node {
	blocks := w.rulesOf(formation)
	above := book.Lineage(w.book, formation)[1:]
	under := book.Subordinates(w.book, formation.ID)
	switch {
	case len(under) == 0 && len(blocks) == 0:
		blocks = paragraphsOf([]string{w.book.Say("It has no rules of its own.")})
	case len(under) > 0 && len(above) == 0:
		blocks = append(blocks, heading(w.book.Say("Order of battle")), w.orderOfBattle(under))
	default:
		blocks = append(blocks, w.units(under)...)
	}
	for _, superior := range above {
		if inherited := w.rulesOf(superior); len(inherited) > 0 {
			blocks = append(blocks, heading(w.book.Say("From {formation}", superior.Name)))
			blocks = append(blocks, inherited...)
		}
	}
	return blocks
}

// rulesOf returns a list of a formation's own rules, or nothing if it has none.
func (w *writer) rulesOf(formation *book.Formation) []*view.Node {
	list := view.El("ul")
	for _, rule := range book.RulesOf(w.book, formation.ID) {
		list.Add(view.El("li", runIn(label(rule.Name, w.marks(rule), ": "), w.body(rule))))
	}
	if len(list.Kids) == 0 {
		return nil
	}
	return []*view.Node{list}
}

// units returns some formations with their rules, each before those under it.
func (w *writer) units(formations []*book.Formation) (blocks []*view.Node) {
	for _, unit := range formations {
		if slices.Contains(w.quoted, unit.ID) {
			continue
		}
		w.quoted = append(w.quoted, unit.ID)
		blocks = append(blocks, titled(label(unit.Name, w.marks(unit), ""), w.prose(&unit.Meta, "text", unit.Text))...)
		blocks = append(blocks, w.rulesOf(unit)...)
		blocks = append(blocks, w.units(book.Subordinates(w.book, unit.ID))...)
	}
	return blocks
}

// orderOfBattle lists the formations under a topmost one, whose page names them and leaves their rules to their own.
func (w *writer) orderOfBattle(formations []*book.Formation) *view.Node {
	list := view.El("ul")
	for _, formation := range formations {
		line := formation.Name
		before := ": "
		for _, under := range book.Subordinates(w.book, formation.ID) {
			line += before + under.Name
			before = ", "
		}
		list.Add(view.El("li", line))
	}
	return list
}

// titled puts a title on a line of its own, above some blocks.
func titled(title *view.Node, blocks []*view.Node) []*view.Node {
	return runIn(title.Add(view.El("br")), blocks)
}
