package battle

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/view"
)

// eventsFold holds the rarer events of a turn.
func (v *Screen) eventsFold() *view.Node {
	title := "Commanders and other events"
	if v.hasDuels() {
		title = "Duels, commanders and other events"
	}
	fold := eventlog.Panel(title)
	for side, name := range v.names {
		if buttons := v.eventButtons(side); len(buttons.Kids) > 0 {
			fold.Add(view.El("fieldset.battle-group", view.El("legend", name), buttons))
		}
	}
	if v.contact == 0 && v.both[0].Asked("contact") {
		fold.Add(view.Controls(eventlog.Button("First hit dealt or taken", "contact")))
	}
	fold.Add(actions.Form(v.book, "note", nil))
	return view.Controls(fold)
}

// hasDuels reports whether honor binds either side. One that it does not bind can still break the other's duel.
func (v *Screen) hasDuels() bool { return v.keepsHonor(0) || v.keepsHonor(1) }

// eventButtons offers the rarer events that can befall one side now.
func (v *Screen) eventButtons(side int) *view.Node {
	row := view.Controls()
	if duels := v.armies[side].duels; v.hasDuels() && (duels == "" || duels == brokenByEnemy) {
		row.Add(eventlog.Button("Broke a duel", "breach", "side", side+1))
		if v.both[side].Granted(waiveRule).First() != nil {
			row.Add(eventlog.Button("Gives up its duels", "waive", "side", side+1))
		}
	}
	for _, who := range v.commanders(side) {
		if isCommander(v.book, who) || v.fallMatters(side, who) {
			row.Add(eventlog.Button(commanderName(v.book, who)+" is down", "down", "side", side+1, "who", who))
		}
	}
	for fate := v.commonFates(side); fate < len(fates) && !v.named; fate++ {
		row.Add(v.lossButton(side, fate, fates[fate].label))
	}
	if v.both[0].Asked(sided(side, "types.left")) {
		for _, kind := range v.typesLeft(side) {
			// Named units tell by themselves when the last 'Mech or Point is gone.
			if !v.named || !isMech(kind) && kind != "elemental" {
				row.Add(eventlog.Button("Last "+typeName(v.book, kind)+" unit lost", "wiped", "side", side+1, "type", kind))
			}
		}
	}
	return row
}

// fallMatters reports whether one of a side's Initiative rules depends on this formation's commander.
func (v *Screen) fallMatters(side int, who string) bool {
	for _, line := range v.contest[side].lines {
		for _, named := range effect.Mentions(v.book, line.Rule, line.Effect.When)["down"] {
			if effect.Under(v.book, who, named) {
				return true
			}
		}
	}
	return false
}

func typeName(b *book.Book, kind string) string {
	if fact := book.FactByKey(b, "types"); fact != nil && fact.Labels[kind] != "" {
		return fact.Labels[kind]
	}
	return names.Label(kind)
}

// secretsFold is shut until its owner opens it, and no export has it.
func (v *Screen) secretsFold() *view.Node {
	contents := slices.Concat(v.sealedSecrets(), v.secretForms(0), v.secretForms(1))
	if len(contents) == 0 {
		return nil
	}
	privacy := view.El("p.small.muted", "These stay on this device, out of links and reports, until you reveal them.")
	fold := eventlog.Panel("Secret orders and hexes", contents, privacy)
	// An Extraction cannot be won without its hex, so the fold starts open.
	if len(v.events) == 1 && (v.mayPickHex(0, v.both[0]) || v.mayPickHex(1, v.both[1])) {
		fold.Set("open", true)
	}
	return view.Controls(fold)
}

// sealedSecrets shows each secret that has not been revealed, with its contents if they are on this device.
func (v *Screen) sealedSecrets() (shown []*view.Node) {
	held := v.secrets(v.r)
	for _, each := range v.sealed {
		if each.revealed {
			continue
		}
		at := slices.IndexFunc(held, func(x secret) bool { return x.entry == each.entry })
		if at < 0 {
			shown = append(shown, view.El("p.small", each.title(v.State), ": sealed on another device."))
			continue
		}
		reveal := eventlog.Button("Reveal", "reveal", "entry", each.entry).Set("disabled", held[at].early(v.State))
		contents := view.Fold(each.title(v.State), view.El("p", held[at].text), reveal)
		shown = append(shown, view.El("div.battle-secret", contents).Set("data-key", each.key()))
	}
	return shown
}

// secretForms offers the secrets that one side may file now.
func (v *Screen) secretForms(side int) (forms []*view.Node) {
	offer := func(title, name string, settled ...any) {
		form := actions.Form(v.book, name, append(settled, "side", side+1))
		forms = append(forms, view.Fold(v.names[side]+": "+title, form).Set("data-key", sided(side, name)))
	}
	of := v.both[side]
	grants := flanking(of.With("unit.weight", ""))
	switch {
	case v.named:
		// Each unit has the form for its own orders.
	case slices.Contains(grants.Open(), "unit.weight"):
		offer("send a unit off the map", "orders")
	case len(grants) > 0:
		offer("send a unit off the map", "orders", "weight", "")
	}
	if len(v.turns) == 1 && v.sealedBy(side, hiddenUnit) < mostHidden(of) {
		offer("hide a unit", "hide")
	}
	if v.mayPickHex(side, of) {
		offer("pick the extraction hex", "prize")
	}
	return forms
}
