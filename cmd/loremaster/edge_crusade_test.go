package main

import (
	"fmt"
	"testing"
)

// rosterLink starts a roster with a Supply Limit of 200,000. More events may follow.
const rosterLink = "roster?seed=a&log=Ahost.ann..200000.5"

// savedRoster is the file that a player hands to the campaign's master.
func savedRoster(t *testing.T) string {
	return running(nil, rosterLink+"Z", "--as", "save").run(t, 0)
}

func TestEdgesOfCrusade(t *testing.T) {
	tryEdges(t, []edge{
		{
			name: "units",
			most: 200,
			try: func(_ *testing.T, n int) trial {
				units := numbered("Usquad%d.1.infantry", n-1)
				return following(rosterLink + units + "Z&do=add&do.name=Last&do.points=1").showing(`"supply_used":200\b`)
			},
			refusal: `at most 200 units`,
		},
		{
			name: "relics",
			most: 200,
			try: func(_ *testing.T, n int) trial {
				relics := numbered("Vrelic%d.1.correction.0", n-1)
				return following(rosterLink + relics + "Z&do=gain-relic&do.relic=last&do.how=correction").showing("Vlast")
			},
			refusal: `at most 200 relics`,
		},
		{
			name: "points",
			most: 99_999,
			try: func(_ *testing.T, n int) trial {
				return following(fmt.Sprint(rosterLink, "Z&do=add&do.name=Last&do.points=", n)).showing(`"supply_used":99999\b`)
			},
			refusal: `do.points: .*to 99999`,
		},
		{
			name: "XP",
			most: 9999,
			try: func(_ *testing.T, n int) trial {
				const hero = "Uhero.1.character"
				return following(fmt.Sprint(rosterLink, hero, "Z&do=edit&do.unit=1&do.xp=", n)).showing(`\b9999 XP`)
			},
			refusal: `do.xp: .*to 9999`,
		},
		{
			name: "players",
			most: 100,
			try: func(t *testing.T, n int) trial {
				log := "log=Awar" + numbered("Rplayer%d.host..1", n-1) + "Z"
				roster := files{"ann.txt": savedRoster(t)}
				return running(roster, "campaign", "seed=a", log, "do=read", "roster=@ann.txt").showing("ann host")
			},
			refusal: `at most 100 players`,
		},
		{
			name: "planets",
			most: 100,
			try: func(_ *testing.T, n int) trial {
				planets := numbered("Pworld%d", n-1)
				return following("campaign?seed=a&log=Awar" + planets + "Z&do=planet&do.planet=last").showing("Plast")
			},
			refusal: `at most 100 planets`,
		},
	})
}
