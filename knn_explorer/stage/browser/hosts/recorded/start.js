// Starts a published page. A browser that cannot run it keeps the sentence that says what to do.

import { RecordedHost } from "./recorded_host.js";

const [main, footer, index] = ["main", "footer", "#index"].map((each) => document.querySelector(each));
if (main && footer && index && "DecompressionStream" in window) {
  new RecordedHost(JSON.parse(index.textContent), main, footer);
  document.getElementById("knn-no-script")?.remove();
}
