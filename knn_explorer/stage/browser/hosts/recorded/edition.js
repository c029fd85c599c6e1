// Publishing again removes the files that an open tab would ask for. The tab then moves on to the new page.

const LEFT_KEY = "knn-explorer:edition-left";

/**
 * Returns whether another edition now stands at this address, so that a reload would help.
 * It says so only once for each pair of editions, since a stale proxy could otherwise cause endless reloads.
 * @param {string} edition
 */
export async function shouldReload(edition) {
  const page = await fetch(location.href, { cache: "reload" }).then(
    (response) => response.text(),
    () => "",
  );
  const latest = page.match(/<meta name="knn-edition" content="(\w+)">/)?.[1];
  if (!latest || latest === edition) return false;
  try {
    if (sessionStorage.getItem(LEFT_KEY) === edition + latest) return false;
    sessionStorage.setItem(LEFT_KEY, edition + latest);
  } catch {
    // A frame may be denied storage.
  }
  return true;
}
