package e2e

import (
	"slices"
	"testing"
)

func TestARowsMarkMakesItNoTaller(t *testing.T) {
	p := open(t, "").resize(375).visit("r/heat-scale/").until(`document.querySelector("td > .anchor") !== null`)
	heights := eval[[]int](p, `[...document.querySelectorAll("tbody tr")].map(row => row.offsetHeight)`)
	const thickerBorder = 2
	if slices.Max(heights)-slices.Min(heights) > thickerBorder {
		t.Errorf("rows of one line each have the heights %v", heights)
	}
}

func TestOnlyATableWithMoreColumnsHasAShadow(t *testing.T) {
	const shadow = `getComputedStyle(document.querySelector(".scroll")).boxShadow`
	p := open(t, "").resize(320).visit("r/heat-scale/").until(shadow + `.includes("inset")`)
	p.resize(1200).until(shadow + ` === "none"`)
}
