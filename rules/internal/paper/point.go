package paper

import (
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const suitRule = "battle-armor"

func (l *leaf) pointSheet(printed Printed, rules []*book.Rule) *view.Node {
	troopers := l.r.Whole(suitRule, "troopers")
	about := fmt.Sprintf("A Point of battle armor, with %d troopers", troopers)
	return view.El("section.paper",
		l.head(printed, l.suit.OwnID(), about, l.suitMovement(), box("Point", l.skills("Anti-'Mech"))),
		view.El("div.paper-body",
			view.El("div.paper-arms", l.suitWeapons(), l.troopers(troopers)),
			view.El("div.paper-arms", l.hitCharts()),
		),
		l.rulesBox(rules),
	)
}

func (l *leaf) suitMovement() *view.Node {
	return box("Movement", view.El("p.paper-skills", "Jumping MP ", view.El("strong", l.suit.Jump)))
}

func (l *leaf) troopers(count int) *view.Node {
	body := l.r.Whole(suitRule, "trooper")
	rows := []*view.Node{headings("Trooper", fmt.Sprint("Armor: ", l.suit.Armor), "Body")}
	for number := 1; number <= count; number++ {
		rows = append(rows, row(number, ticks(l.suit.Armor), ticks(body)))
	}
	return box("Damage", chart(rows...).Class("paper-troopers"))
}

func (l *leaf) suitWeapons() *view.Node {
	rows := []*view.Node{headings("Weapon", "Damage", "Min.", "Short", "Med.", "Long", "Salvos")}
	var notes []string
	for _, arm := range l.suit.Arms {
		weapon := tool.Need[*book.Equipment](l.r, arm.Weapon)
		salvos := view.Group(none)
		if arm.Salvos > 0 {
			salvos = ticks(arm.Salvos)
		}
		cells := slices.Concat([]any{orNone(weapon.Damage)}, rangesOf(weapon), []any{salvos})
		rows = append(rows, row(view.Link(weapon.OwnID(), weapon.Name), cells...))
		if arm.Times > 1 {
			notes = append(notes, fmt.Sprintf("%s: multiply the hits by %d.", weapon.Name, arm.Times))
		}
		if arm.Even {
			notes = append(notes, weapon.Name+": an odd number of hits rises by one.")
		}
	}
	notes = append(notes, "Damage is for each hit.", l.antiMech())
	if l.suit.Fireproof {
		notes = append(notes, "Fire does it no harm.")
	}
	return box("Weapons", chart(rows...).Class("paper-weapons"), view.El("p.paper-note", strings.Join(notes, " ")))
}

func (l *leaf) antiMech() string {
	modifier, can := l.suit.Numbers["anti_mech"]
	switch {
	case !can:
		return "It can make no leg or swarm attack."
	case modifier == 0:
		return "It can make leg and swarm attacks."
	}
	return fmt.Sprintf("Its leg and swarm attacks take %s to hit.", view.Signed(int(modifier)))
}

// hitCharts gives each table of hits that the suit's weapons read, once.
func (l *leaf) hitCharts() (charts []*view.Node) {
	var ids []string
	weapons := map[string][]string{}
	for _, arm := range l.suit.Arms {
		if weapons[arm.Table] == nil {
			ids = append(ids, arm.Table)
		}
		weapons[arm.Table] = append(weapons[arm.Table], tool.Need[*book.Equipment](l.r, arm.Weapon).Name)
	}
	for _, id := range ids {
		table := tool.Need[*book.Table](l.r, id)
		title := marked("Hits with "+strings.Join(weapons[id], " or "), table.Origin)
		charts = append(charts, box(title, rollChart(everyColumn(table), asWritten)))
	}
	return charts
}
