/** Which language a reader wants: the one last chosen, or else the host's or the browser's. */

const KEY = "nbc45:language";

export function preferredLanguage(): string {
  const tags = [document.documentElement.lang, navigator.language];
  return chosenLanguage() ?? (tags.some((tag) => /^zh\b|^zh_/i.test(tag)) ? "zh" : "en");
}

export function rememberLanguage(language: string) {
  try {
    localStorage.setItem(KEY, language);
  } catch {
    // With no storage, the choice holds for this explorer alone.
  }
}

function chosenLanguage(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}
