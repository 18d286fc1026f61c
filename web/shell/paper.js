// Sizes for paper, in points. They suit A4 and US Letter with the margins of the worksheet.

/** The room within an exercise that has half of the page's width, or all of it. */
const [HALF, WHOLE, TALLEST] = [232, 490, 540];

/** Points for each unit of a drawing, in which a square or a pen is about 100. */
const [USUAL, SMALLEST_IN_HALF] = [0.3, 0.22];

const LETTERING = 9;

/**
 * How much the groups round `part` scale it.
 * @param {Element | null} part
 * @returns {number}
 */
function scaling(part) {
  if (!(part instanceof SVGGraphicsElement) || part instanceof SVGSVGElement) return 1;
  const scale = part.getAttribute("transform")?.match(/scale\((.*?)\)/)?.[1] ?? 1;
  return Number(scale) * scaling(part.parentElement);
}

/**
 * Gives a picture the size that its puzzle needs, and lettering that can be read at that size.
 * @param {Element} picture
 * @returns {boolean} Whether it needs the page's whole width.
 */
export function sizeForPaper(picture) {
  if (!(picture instanceof SVGSVGElement)) return false;
  const { width, height } = picture.viewBox.baseVal;
  const isWide = width * SMALLEST_IN_HALF > HALF;
  const scale = Math.min(USUAL, (isWide ? WHOLE : HALF) / width, TALLEST / height);
  picture.style.width = `${width * scale}pt`;
  for (const text of picture.querySelectorAll("text"))
    text.style.fontSize = `${LETTERING / scale / scaling(text)}px`;
  return isWide;
}
