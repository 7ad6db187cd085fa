// Every page of a BattleTech site loads this. It only looks for the movement chart.
const chart = document.querySelector<HTMLElement>("[data-chart]");
if (chart) void import("./chart").then(({ enliven }) => enliven(chart));

export {};
