package e2e

import "testing"

func TestEachSpeedLabelStaysInsideItsBar(t *testing.T) {
	const overflowing = `[...document.querySelectorAll(".bands .limit")]
		.filter(label => label.getBBox().x < label.previousElementSibling.getBBox().x)
		.map(label => label.textContent).join("; ")`
	const designer = "tools/movement/?"
	p := open(t, "")
	for _, page := range []string{
		"r/mech-lct-1v-locust/",
		designer + "mech=Cicada",
		designer + "mech=Executioner&versus=UrbanMech",
		designer + "tons=45&speed=9&gear=masc",
		designer + "mech=LCT-1V",
	} {
		if labels := eval[string](p.visit(page).wait(".bands .limit"), overflowing); labels != "" {
			t.Errorf("%s: these overflow: %s", page, labels)
		}
	}
	p.screenshot("bands")
}
