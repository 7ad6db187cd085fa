package game

import (
	"strings"

	"loremaster/rules/internal/organisation"
)

// honorSpheres words each level of honor, for each of the three things that it governs.
var honorSpheres = []struct {
	key   string
	words map[string]string
}{
	{key: "duel", words: map[string]string{
		"strict":  "Strict dueling: keep every duel, whatever the enemy does.",
		"liberal": "Liberal dueling: keep the duels until the enemy breaks one.",
		"none":    "No dueling.",
	}},
	{key: "physical", words: map[string]string{
		"strict":  "No physical attacks on 'Mechs.",
		"liberal": "A physical attack on a 'Mech only after the enemy has made one that turn.",
		"none":    "Physical attacks are allowed.",
	}},
	{key: "retreat", words: map[string]string{
		"strict":  "No retreat while an enemy is on the map, even if crippled.",
		"liberal": "Retreat only if crippled, or if the scenario allows it.",
		"none":    "Retreat is allowed.",
	}},
}

const trialHonor = "Strict dueling, until a candidate starts a melee. No physical attacks. " +
	"No retreat, but a candidate with a kill may withdraw unless there is a melee. No formation's rules apply."

// honorOf says what honor asks of a side in this game. It is "" for a force that it does not bind.
func (g *Game) honorOf(side *Side) string {
	if g.kind.IsTrial() {
		return trialHonor
	}
	if !organisation.Binds(g.r.Book, side.Force.Force) {
		return ""
	}
	var sentences []string
	for _, sphere := range honorSpheres {
		decision := side.brief.honor.Decision(sphere.key)
		switch {
		case sphere.key == "retreat" && g.kind.ID == "hold-the-line" && side == g.defender():
			sentences = append(sentences, "No retreat: this scenario forbids it.")
		case decision != nil:
			sentences = append(sentences, sphere.words[decision.Word()])
		}
	}
	mustLeave := g.kind.Gauntlet() || g.kind.ID == "extraction"
	if mustLeave && side == g.attacker() {
		sentences = append(sentences, "Leaving the map to meet the scenario's goal is no retreat.")
	}
	return strings.Join(sentences, " ")
}
