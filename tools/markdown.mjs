// Renders Markdown with GitHub's heading anchors: node markdown.mjs NODE_MODULES FILE
// The file holds a JSON list of texts, and is left holding their HTML.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [packages, file] = process.argv.slice(2);
const load = async (path) => (await import(pathToFileURL(join(packages, path)))).default;
const markdown = (await load("markdown-it/index.mjs"))();
const Slugger = await load("github-slugger/index.js");

markdown.core.ruler.push("anchors", ({ tokens }) => {
  const slugger = new Slugger();
  tokens.forEach((token, at) => {
    if (token.type !== "heading_open") return;
    const words = tokens[at + 1].children.map(({ content }) => content).join("");
    token.attrSet("id", slugger.slug(words));
  });
});

const texts = JSON.parse(readFileSync(file, "utf8"));
writeFileSync(file, JSON.stringify(texts.map((text) => markdown.render(text))));
