// The stage's host on the live page: it asks Python, keeps the address, and has Streamlit follow.

import { provideClipboard } from "../../lib/clipboard.js";
import { element } from "../../lib/dom.js";
import { Stage } from "../../stage.js";
import { Address, addressOf } from "../address.js";
import { Channel } from "./channel.js";
import { keepFocus } from "./focus.js";
import { translateStreamlit } from "./streamlit_words.js";
import { TabMemory } from "./tab_memory.js";

// A request for a run is lost while Streamlit is reconnecting.
const RUN_AGAIN_MS = 1500;

class LiveHost {
  #memory = new TabMemory();
  #address = new Address(() => this.#record());
  /** @type {Reply} */
  #reply = null;
  #backup = null;
  #runAskedFor = null;
  #runTimer = null;
  runStreamlit = () => {};
  addressOf = addressOf;
  plotlyAddress = async () => new URL("../../plotly.min.js", import.meta.url).href;
  canZoom = true;
  canDraw = true;
  canLeaveLessons = true;
  numbersAfter = () => 1 + Math.floor(Math.random() * 9999);

  constructor(root) {
    this.stage = new Stage(this);
    const socketAddress = new URL("stage", root);
    socketAddress.protocol = socketAddress.protocol.replace("http", "ws");
    this.channel = new Channel(socketAddress, {
      describe: () => this.stage.activity,
      receive: (reply) => this.#receive(reply),
      broke: (isForgotten) => {
        if (isForgotten) this.runStreamlit();
        this.stage.redraw();
      },
    });
    addEventListener("popstate", () => this.stage.edit({ open: { link: this.#memory.linkOfAddress } }));
  }

  get isBusy() {
    const isPageDue = this.#reply?.pageIsBehind || Object.keys(this.#reply?.pageProgress ?? {}).length;
    return this.#address.isBehind || Boolean(isPageDue);
  }

  openTab(tab) {
    this.stage.set({ tab });
    document.querySelector(".st-key-tabs")?.scrollIntoView({ behavior: "smooth" });
  }

  join(visit) {
    this.channel.join(visit, this.#memory.resume);
  }

  /** @param {Reply} reply */
  #receive(reply) {
    this.#backup = reply.parts.find((part) => part.slot === "backup") ?? this.#backup;
    this.stage.store.take(reply.parts);
    // A reply from before Back, or before the tab's memory was handed over, must overwrite nothing.
    if (this.channel.isOpeningLink) return;
    this.#reply = reply;
    this.#record();
    this.stage.receive(reply);
    this.stage.drawNow();
    translateStreamlit(this.stage.store.latest("words").streamlit);
    this.#haveStreamlitFollow(reply);
  }

  #record() {
    if (!this.channel.hasEdits && !this.stage.moving) this.#address.show(this.#reply);
    if (!this.channel.isOpeningLink) this.#memory.keep(this.#reply.wholeLink, this.#backup);
    this.stage.redraw();
  }

  /** @param {Reply} reply */
  #haveStreamlitFollow({ pageIsBehind, pageProgress }) {
    for (const [region, share] of Object.entries(pageProgress)) {
      for (const bar of document.querySelectorAll(`.knn-progress-${region}`))
        if (share) bar.setAttribute("value", `${share}`);
    }
    const due = this.stage.moving || this.channel.hasEdits ? null : pageIsBehind;
    if (due === this.#runAskedFor) return;
    this.#runAskedFor = due;
    clearInterval(this.#runTimer);
    if (!due) return;
    // After this frame, so that the picture is not held up.
    requestAnimationFrame(() => setTimeout(this.runStreamlit));
    this.#runTimer = setInterval(() => this.runStreamlit(), RUN_AGAIN_MS);
  }
}

provideClipboard();
keepFocus();

const loadStyles = (name) =>
  new Promise((onload) =>
    document.head.append(
      element("link", { rel: "stylesheet", href: new URL(name, import.meta.url), onload }),
    ),
  );
const styles = Promise.all([loadStyles("../../styles.css")]);
/** @type {LiveHost} */
let host;

// Streamlit calls this for a new visit and for every change of theme. One stage lasts for the life of the page.
export async function mount({ parentElement, data, setStateValue }, root) {
  await styles;
  host ??= new LiveHost(root);
  host.runStreamlit = () => setStateValue("run", Date.now());
  host.stage.attach(parentElement);
  if (data) host.join(data.visit);
}
