// The stage's host on the live page: it asks Python, and keeps the address and the browser's storage up to date.

import { provideClipboard } from "../../lib/clipboard.js";
import { element } from "../../lib/dom.js";
import { Stage } from "../../stage.js";
import { Address, addressOf } from "../address.js";
import { Channel } from "./channel.js";
import { CourseMemory } from "./course_memory.js";
import { Downloads } from "./downloads.js";
import {
  holdPresses,
  listenForTyping,
  passFocusOn,
  scrollToTabs,
  showTabProgress,
} from "./streamlit_page.js";
import { translateStreamlit } from "./streamlit_words.js";
import { KEY, TabMemory } from "./tab_memory.js";

class LiveHost {
  #address = new Address(() => this.#update());
  /** @type {LiveReply | null} */
  #reply = null;
  /** @type {LiveBackup} */
  #backup = { state: {}, course: "" };
  /** Notices of the host's that the visitor has dismissed. @type {string[]} */
  #dismissed = [];
  #releasePresses = holdPresses(() => this.channel.hasEdits);
  startSession = () => {};
  addressOf = addressOf;
  plotlyAddress = async () => new URL("../../plotly.min.js", import.meta.url).href;
  canZoom = true;
  canDraw = true;
  canLeaveLessons = true;
  numbersAfter = () => 1 + Math.floor(Math.random() * 9999);

  /** @param {URL} root @param {LiveMount} mounted */
  constructor(root, mounted) {
    this.mounted = { ...mounted, visit: "" };
    this.tab = new TabMemory(mounted.linkNames);
    const { held, unconfirmed } = this.tab;
    this.course = new CourseMemory(KEY, held.storedCourse ?? "");
    this.downloads = new Downloads(
      root,
      () => this.mounted,
      () => this.#update(),
    );
    this.channel = new Channel(new URL("stage", root.href.replace("http", "ws")), {
      describe: () => this.#describe(),
      receive: (reply) => this.#receive(reply),
      broke: (isForgotten) => {
        if (isForgotten) this.startSession();
        this.course.disconnect();
        this.stage.redraw();
      },
    });
    this.stage = new Stage(this);
    for (const edit of unconfirmed) this.channel.queue.add(edit);
    addEventListener("popstate", () =>
      this.stage.dispatch({ edit: { open: { link: this.tab.linkOfAddress } } }),
    );
    addEventListener("storage", () => this.#update());
    addEventListener("pagehide", () => {
      // An upload does not outlast a reload, and its edits would land on other data.
      const isUpload = this.#reply?.settings.data.startsWith("upload");
      this.tab.keepUnconfirmed(this.channel.queue.edits.filter((edit) => !isUpload || edit.open));
    });
    listenForTyping((field, text) => {
      this.course.noteTyping(field, text);
      this.course.confirmTyping(this.#reply?.fieldTexts ?? {});
    });
  }

  get isBusy() {
    const reply = this.#reply;
    return this.#address.isBehind || Boolean(reply && (reply.isPageBehind || reply.tabProgress !== null));
  }

  get #isOpeningLink() {
    return this.channel.queue.edits.some((edit) => edit.open?.link !== undefined);
  }

  get #notices() {
    const hasFailed = this.tab.stored.hasFailed || this.course.hasFailed;
    return [...this.downloads.notices, hasFailed ? this.mounted.words.noStorage : ""].filter(Boolean);
  }

  /** @param {string} tab */
  openTab(tab) {
    this.stage.dispatch({ set: { tab } });
    scrollToTabs();
  }

  /** @param {LiveMount} mounted */
  join(mounted) {
    const isNew = mounted.visit !== this.mounted.visit;
    this.mounted = mounted;
    if (!isNew) return this.#update();
    this.downloads.restart();
    this.course.disconnect();
    this.channel.join(mounted.visit, this.tab.resume);
  }

  /** @returns {Activity} */
  #describe() {
    if (this.channel.queue.edits.some((edit) => edit.dismiss)) this.#dismissed = this.#notices;
    return this.stage.activity;
  }

  /** @param {LiveReply} reply */
  #receive(reply) {
    const backup = /** @type {unknown} */ (reply.parts.find((part) => part.slot === "backup"));
    this.#backup = /** @type {LiveBackup | undefined} */ (backup) ?? this.#backup;
    this.stage.store.take(reply.parts);
    // A reply from before Back, or before the tab's memory was handed over, must overwrite nothing.
    if (this.#isOpeningLink) return;
    this.#reply = reply;
    this.downloads.receive(reply.downloads);
    this.course.confirmTyping(reply.fieldTexts);
    this.#update();
    this.stage.drawNow();
    translateStreamlit(this.stage.store.latest("words")?.streamlit ?? {});
    showTabProgress(reply.tabProgress);
  }

  // Brings the address, the storage and the stage up to date with the latest reply.
  #update() {
    const [reply, { channel, course, stage }] = [this.#reply, this];
    if (!reply || this.#isOpeningLink) return;
    if (!channel.hasEdits && !channel.isBroken) {
      if (!stage.activity.moving) this.#address.show(reply, this.mounted.linkNames);
      const edit = course.sync(this.#backup.course, reply.isWritingCourse);
      if (edit) channel.edit(edit);
      else this.#releasePresses();
    }
    this.tab.keep(reply.wholeLink, this.#backup, course.lastSeen);
    const notices = this.#notices;
    this.#dismissed = this.#dismissed.filter((notice) => notices.includes(notice));
    const shown = notices.filter((notice) => !this.#dismissed.includes(notice));
    stage.receive({ ...reply, notices: [...reply.notices, ...shown] });
    stage.redraw();
  }
}

provideClipboard();
passFocusOn();

const styles = new Promise((onload) => {
  const href = new URL("../../styles.css", import.meta.url).href;
  document.head.append(element("link", { rel: "stylesheet", href, onload }));
});
/** @type {LiveHost} */
let host;

/**
 * Streamlit calls this for a new visit, language or theme. One stage lasts for the life of the page.
 * @param {{ parentElement: HTMLElement, data?: LiveMount, setStateValue(name: string, value: number): void }} component
 * @param {URL} root
 */
export async function mount({ parentElement, data, setStateValue }, root) {
  await styles;
  if (!data) return;
  host ??= new LiveHost(root, data);
  host.startSession = () => setStateValue("run", Date.now());
  host.stage.attach(parentElement);
  host.join(data);
}
