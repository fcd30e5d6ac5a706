// One browser for a file's tests.
import { after } from "node:test";

import { launch, urlOf, visit } from "./browser.mjs";

const browser = await launch();
after(() => browser.close());

// `address` is a URL, or a file in the scratch folder with any fragment.
export function open(address, use, options) {
  const [file, ...fragment] = address.split("#");
  const url = /^\w+:/.test(address) ? address : [urlOf(file), ...fragment].join("#");
  return visit(browser, url, use, options);
}
