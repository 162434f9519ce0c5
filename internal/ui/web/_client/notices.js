// Writes the licences of the packages that the bundle includes to a file beside it.
import { readFileSync, writeFileSync } from "node:fs";

const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
const notices = Object.entries(packages)
  .filter(([folder, { dev }]) => folder !== "" && !dev)
  .map(([folder, { version }]) => `\n======== ${folder.replace("node_modules/", "")} ${version}: LICENSE\n\n${readFileSync(`${folder}/LICENSE`, "utf8")}`);
writeFileSync("../static/notices.txt", notices.join(""));
