// The list of the site's files, which scripts/static_site.py makes.

declare module "built/files.json" {
  /** Each file's hash, by its relative address. That of index.html is empty. */
  export const HASHES: Record<string, string>;
  /** A hash of the page's files, which names their folder. */
  export const VERSION: string;
}
