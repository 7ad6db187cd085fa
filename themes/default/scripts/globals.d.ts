// These constants are filled in by generator/assets.

/** The file name of the module that holds every tool of the site. */
declare const MODULE_NAME: string;
/** The file name of the smaller module, which only rolls. */
declare const SMALL_MODULE_NAME: string;
/** The names of the tools that the smaller module holds, with spaces between. */
declare const SMALL_MODULE_TOOLS: string;
/** The names of the extra style sheets, with spaces between. */
declare const EXTRA_STYLES: string;

/** The code of the site's language. */
declare const LANGUAGE: string;
/** `Plurals` and `Forms` of the site's `words.Language`. They are "" and 0 in English. */
declare const PLURALS: string;
declare const PLURAL_FORMS: number;
/** The JSON of that language, for the module, or "" in English. */
declare const MODULE_LANGUAGE: string;

/** The Go toolchain's wasm_exec.js, which defines Go. */
declare module "go:runtime";

declare class Go {
  env: Record<string, string>;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
