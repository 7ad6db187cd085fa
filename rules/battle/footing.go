package battle

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/internal/mech"
	"loremaster/rules/internal/reading"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// The parameters with which the piloting tool is told what a record sheet would know.
const (
	eventParam     = "event"
	damageParam    = "damage"
	gyroParam      = "hits.gyro"
	hipsParam      = "hits.hips"
	actuatorsParam = "hits.actuators"
	legsLostParam  = "legs.lost"
)

// footingParams are none on a site that lacks the standard modifiers.
func footingParams(b *book.Book) []tool.Param {
	events, err := reading.Read(b.Reader(), recordsheet.ReadPilotingEvents)
	if err != nil {
		return nil
	}
	event := tool.Param{
		Name: eventParam, Label: "Cause", Type: tool.Choice, Unset: "Damage, or anything else", Help: "What calls for the roll.",
	}
	for _, each := range events {
		event.Choices = append(event.Choices, view.Choice{Value: each.Key, Label: each.Name})
	}
	count := func(name, label string, most int, help string) tool.Param {
		return tool.Param{Name: name, Label: label, Type: tool.Number, Max: most, Default: "0", Help: help}
	}
	return []tool.Param{
		event,
		count(damageParam, "Damage this phase", recordsheet.MostAmount, "The damage that the 'Mech has taken in this phase."),
		count(gyroParam, "Gyro hits", 6, "The critical hits on its gyro."),
		count(hipsParam, "Hips hit", 4, "Its hips that are hit."),
		count(actuatorsParam, "Leg actuators hit", 12, "Its other leg actuators that are hit, in legs whose hips are whole."),
		count(legsLostParam, "Legs lost", 4, "The legs that it has lost."),
		mech.Optional("A 'Mech, for its legs, its gyro and its gear."),
	}
}

// footingSteps are the standard modifiers of a Piloting roll, as a record sheet gives them. A 'Mech that falls makes no roll.
func footingSteps(r *tool.Run) (steps []tool.Step, falls bool) {
	given := []string{eventParam, damageParam, gyroParam, hipsParam, actuatorsParam, legsLostParam, mech.Named.Name}
	if !slices.ContainsFunc(given, r.Has) {
		return nil, false
	}
	rules, footing := recordsheet.Load(r), recordsheet.Footing{Legs: 2}
	if r.Has(mech.Named.Name) {
		whole := mech.Design(r)
		whole.Read(r.Book)
		footing = recordsheet.New(whole, rules, 0, 0).Footing()
	}
	footing.Damage = r.Int(damageParam)
	footing.GyroHits = r.Int(gyroParam)
	footing.Hips = r.Int(hipsParam)
	footing.Actuators = r.Int(actuatorsParam)
	footing.LegsLost = r.Int(legsLostParam)
	const actuatorsInLeg = 3
	wholeHips := footing.Legs - footing.LegsLost - footing.Hips
	tool.Insist(footing.Actuators <= actuatorsInLeg*wholeHips, recordsheet.PilotingRule,
		"that is more damage than %d legs can take, since a lost leg or a hit hip stands for all else in that leg", footing.Legs)
	if footing.GyroHits >= footing.GyroLimit(rules.Critical) {
		return nil, true
	}
	steps = footing.Modifiers(rules.Piloting)
	for _, event := range rules.Piloting.Events {
		if event.Key == r.Text(eventParam) {
			steps = append(steps, event.Step())
		}
	}
	return steps, false
}
