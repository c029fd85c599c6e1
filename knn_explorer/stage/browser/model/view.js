// Works out all that the pieces draw, from what has arrived and what is pending.

import { marginOf, plotIn, Viewport } from "./viewport.js";
import { pinnedVote } from "./vote.js";

/**
 * @typedef {object} Sources
 * @property {Reply} reply
 * @property {Local} local
 * @property {Host} host
 * @property {Theme} theme
 * @property {Size} room
 * @property {import("./part_store.js").PartStore} store
 * @property {import("./map_choice.js").MapChoice[]} choices
 * @property {import("./lesson_progress.js").ProgressRecord} progress
 * @property {Record<string, PanelScript>} panels
 * @property {Record<string, QuestionScript>} questions
 */

/** @param {Sources} sources @param {View | undefined} before @returns {View | undefined} */
export function viewOf(sources, before) {
  const { reply, store, host, theme, room, choices } = sources;
  const [words, course] = [store.latest("words"), store.latest("course")];
  if (!words || !course) return undefined;
  const basics = basicsOf(sources, words);
  const chosen = reply.maps.flatMap((map) => {
    const ks = map.k ? [map.k, map.k] : [basics.settings.k, reply.settings.k];
    const parts = choices[map.number].choose(ks, reply.panel.explainsPin);
    const earlier = before?.maps.find((each) => each.map.number === map.number);
    return parts ? [mapViewOf(sources, basics, map, parts, earlier)] : [];
  });
  const beside = besideMaps(basics, chosen.find(isMain));
  // Three maps and a panel leave no room for axes.
  const axesOf = (/** @type {Figure} */ axes) =>
    reply.maps.length > 2 && beside.panel ? withoutAxes(axes) : axes;
  const mainAxes = chosen.find(isMain)?.axes;
  const plot = plotIn(room, marginOf(mainAxes && axesOf(mainAxes), theme), words.aspect);
  const maps = chosen.map((view) => ({
    ...view,
    axes: axesOf(view.axes),
    viewport: new Viewport(view.viewport.bounds, plot),
  }));
  return {
    ...basics,
    course,
    thumbnails: store.latest("thumbnails")?.pictures ?? {},
    solution: reply.lesson?.isRevealed ? store.current("solution") : undefined,
    progress: sources.progress.of(course),
    hasEdits: host.channel.hasEdits,
    isOffline: host.channel.isBroken,
    room,
    plot,
    maps,
    main: maps.find(isMain),
    beside,
  };
}

/** @param {MapView} view */
const isMain = (view) => !view.map.number;

/** @param {Sources} sources @param {Words} words @returns {Basics} */
function basicsOf({ reply, local, host, theme, questions }, words) {
  const { lesson } = reply;
  /** @type {Basics["settings"]} */
  const settings = { ...reply.settings, ...host.channel.pending, ...local.heldPin };
  const shows = (/** @type {string[]} */ ...layers) => layers.every((layer) => reply.shown.includes(layer));
  const isAsking = Boolean(lesson?.ask && !lesson.isRevealed);
  const described = ["k", "weighting", "train", ...(lesson?.isAboutPin ? ["pin", "ink"] : [])];
  const isPending = (/** @type {string} */ name) =>
    Reflect.get(settings, name) !== Reflect.get(reply.settings, name);
  return {
    words,
    theme,
    reply,
    local,
    host,
    settings,
    shows,
    isAsking,
    canMovePin: shows("pin") && !isAsking && !reply.isPinFixed,
    hasLeftLesson: Boolean(lesson && (lesson.isChanged || described.some(isPending))),
    tool: local.isDrawing && reply.drawing ? local.tool : null,
    question: lesson?.ask ? questions[lesson.ask] : undefined,
  };
}

/**
 * @param {Sources} sources @param {Basics} basics @param {MapView["map"]} map @param {MapParts} parts
 * @param {MapView | undefined} earlier @returns {MapView}
 */
function mapViewOf({ store, panels }, basics, map, parts, earlier) {
  const [{ reply, settings, local }, { scene, scores, k, isStale }] = [basics, parts];
  const confirmed = isStale && earlier ? earlier.viewport.bounds : (reply.zoom ?? scene.home);
  const pendingBounds = settings.zoom ? settings.zoom.split(",").map(Number) : scene.home;
  const [pointer, predictions] = [reply.lesson?.pointer, scores?.predictions];
  const { name, needsLayers } = reply.panel;
  const own = (/** @type {Parts["panel"] | undefined} */ part) => (part?.name === name ? part : undefined);
  const panel = {
    script: panels[name] ?? panels.blocks,
    part: own(parts.panelPart),
    latest: own(store.latest("panel")),
    state: local.panels[name] ?? {},
  };
  /** @type {MapView} */
  const view = {
    ...basics,
    ...parts,
    map,
    viewport: new Viewport(settings.zoom === undefined ? confirmed : pendingBounds, { width: 1, height: 1 }),
    axes: scene.figure,
    nextFrames: [k + 1, k - 1].flatMap((next) => store.frame(next, map.number) ?? []),
    predictions: predictions
      ? scene.labels.map((_, point) => predictions[point * scene.kMax + k - 1])
      : undefined,
    lessonPointer: pointer && (pointer.map ?? 0) === map.number && !basics.hasLeftLesson ? pointer : null,
    latestScores: store.latest("scores", map.number),
    crosscheck: store.current("crosscheck", map.number),
    panel: !map.number && k && basics.shows(...needsLayers) ? panel : undefined,
  };
  return { ...view, vote: pinnedVote(view) };
}

/** @param {Basics} basics @param {MapView | undefined} main @returns {View["beside"]} */
function besideMaps({ reply, local, shows }, main) {
  const editor = Boolean(reply.typed && local.isEditingTable);
  const hasRoomFor = (/** @type {string} */ name) =>
    !editor && reply.maps.length === 1 && !reply.panel.replaces.includes(name);
  const tiles = Boolean(main?.k) && shows("scores") && hasRoomFor("tiles");
  const vote = Boolean(main?.vote) && shows("verdict") && hasRoomFor("vote");
  const panel = Boolean(!editor && main?.panel && !main.panel.script.isEmpty?.(main));
  return { editor, tiles, panel, vote, any: editor || tiles || panel || vote };
}

/** @param {Figure} figure @returns {Figure} */
function withoutAxes({ layout }) {
  const [xaxis, yaxis] = [layout.xaxis, layout.yaxis].map((axis) => ({ ...axis, visible: false }));
  return { data: [], layout: { ...layout, xaxis, yaxis, margin: { l: 2, r: 2, t: 4, b: 4 } } };
}

/** Returns each dataset's name and story, the visitor's own files first. @param {Basics} view @returns {Words["datasets"]} */
export function datasetsOf({ words, reply }) {
  const files = Object.entries(reply.files).map(([data, name]) => [data, [name, words.text.own_file]]);
  return { ...Object.fromEntries(files), ...words.datasets };
}
