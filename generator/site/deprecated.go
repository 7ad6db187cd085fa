package site

import "loremaster/internal/games/battletech"

// ChartFolder holds the movement chart's data, and its pages after the first.
//
// Deprecated: the chart belongs to BattleTech, and not to every site.
const ChartFolder = battletech.ChartFolder

// ChartRows is the most lines on one page of the movement chart.
//
// Deprecated: the chart belongs to BattleTech, and not to every site.
const ChartRows = battletech.ChartRows

// ChartAddress is where a page of the movement chart is, counting from 1.
//
// Deprecated: the chart belongs to BattleTech, and not to every site.
func ChartAddress(page int) string { return battletech.ChartAddress(page) }
