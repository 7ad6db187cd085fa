package battletech

import "loremaster/rules/tool"

// firstRelease tells the tools how the first release's links counted the bundled records.
// Take a record off the list when a change to it alters the answers that those links gave.
var firstRelease = &tool.EarlierLinks{
	Revs: map[string]uint32{
		"movement-heat":  1599301412,
		"to-hit-heat":    502031257,
		"to-hit-target":  1560591854,
		"to-hit-terrain": 152378391,

		"fact-experience": 0, "fact-physical": 0, "fact-target-piloting": 0, "fact-unit-piloting": 0, "hit-location-punch": 0,
		"legs-and-piloting": 0, "line-of-sight": 0, "to-hit-infantry": 0, "to-hit-physical": 0,
	},
	Corrections: []string{"to-hit-infantry", "to-hit-physical", "line-of-sight", "hit-location-punch", "legs-and-piloting"},
	Unsure: []tool.Counted{
		{Kind: "fact", ID: "fact-force"},
		{Kind: "fact", ID: "fact-honor"},
		{Kind: "fact", ID: "fact-kind"},
		{Kind: "fact", ID: "fact-unit-type"},
	},
}

// knowingFirstRelease gives each tool firstRelease.
func knowingFirstRelease(tools ...*tool.Tool) []*tool.Tool {
	for _, each := range tools {
		each.Earlier = firstRelease
	}
	return tools
}
