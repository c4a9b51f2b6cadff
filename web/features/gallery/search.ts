// Finding scenes by the words that people type.

/** Without case, accents or punctuation. "ß" is "ss", "ae" is "ä", and a full-width letter is plain. */
function plain(text: string): string {
  return text
    .normalize("NFKD")
    .toUpperCase()
    .replace(/\p{M}|['’]/gu, "")
    .replace(/([AOU])E/g, "$1")
    .replace(/[^\p{L}\p{N}]+/gu, " ");
}

/** True of texts that hold every word, in any order, and less an English ending. */
export function matcher(typed: string): (...texts: (string | undefined)[]) => boolean {
  const words = plain(typed)
    // Chinese has no spaces, and most of its words have two characters.
    .replace(/\p{Script=Han}{2}/gu, " $& ")
    .split(" ")
    .filter(Boolean)
    .map((word) => word.replace(/(?<=...)S$|(?<=....)(ED|ING)$/, ""));
  return (...texts) => {
    const whole = words.length > 0 ? plain(texts.join(" ")) : "";
    return words.every((word) => whole.includes(word));
  };
}
