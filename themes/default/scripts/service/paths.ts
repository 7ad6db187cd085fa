// What a file is for, told from its path.

export const isPage = (path: string) => /(^|\/|\.html)$/.test(path);

/** Loremaster's own scripts, styles and data, which must agree with the page. */
export const isAsset = (path: string) => path.startsWith("loremaster/");

export const isForTheme = (path: string) => /^loremaster\/[^/]+\.(js|css|svg)$/.test(path);

/** The module that holds every tool of the site. */
export const isWholeModule = (path: string) => /^loremaster\/rules-[^/]+\.wasm/.test(path);

/** The module that only rolls. A device that has the whole one never asks for it. */
export const isSmallModule = (path: string) => /^loremaster\/dice-[^/]+\.wasm/.test(path);

export const isForTools = (path: string) => isWholeModule(path) || /^(tools|loremaster\/data)\//.test(path);

/** The modules and esbuild's chunks. */
export const namedByContent = (path: string) => /^loremaster\/[^/]+(\.wasm\.gz|-[A-Z0-9]{8}\.js)$/.test(path);

/** Loremaster's own files of another site, which lies in a folder of this one. */
export const ofInnerSite = (path: string) => /\/loremaster\/(?:data\/|parcels\/|search\/)?[^/]+$/.test(path);
