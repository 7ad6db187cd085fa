// The generator writes this file afresh for each site, with an import for each game that the site uses.
export {};
