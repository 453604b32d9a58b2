'use strict';

const PAUSE_MS = 200;
/** The commonest labels get hues that are far apart, and the others one from their name. */
const HUES = new Map([['PERSON', 30], ['ORG', 215], ['GPE', 135], ['DATE', 280]]);
const [input, statusLine, mentionsView, detail, hiding, copy, redactedView] =
  ['text', 'status', 'mentions', 'detail', 'hiding', 'copy', 'redacted'].map(id => document.getElementById(id));

let timer;
let running = new AbortController();
/** The first box of each mention, in reading order. */
let boxes = [];

async function post(path, body, signal) {
  // A URL that holds the token as a password cannot be fetched, so it is rebuilt without.
  const response = await fetch(new URL(path, location.origin + location.pathname), {
    method: 'POST',
    headers: {'Content-Type': 'application/json'},
    body: JSON.stringify({...body, offsets: 'utf-16'}),
    signal,
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

function box(label) {
  const mark = document.createElement('mark');
  const hash = [...label].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 0);
  mark.style.setProperty('--hue', HUES.get(label) ?? (hash * 137.5) % 360);
  return mark;
}

/** Draws boxes within boxes. A mention that crosses the end of another is drawn in two parts. */
function showMentions(text, mentions) {
  const root = {node: document.createDocumentFragment(), levels: 0};
  const open = [root];
  const begin = (mention, node) => {
    open.at(-1).node.append(node);
    open.push({mention, node, levels: 0});
  };
  const finish = () => {
    const closed = open.pop();
    closed.node.style.setProperty('--levels', closed.levels);
    open.at(-1).levels = Math.max(open.at(-1).levels, closed.levels + 1);
    return closed;
  };
  boxes = [];
  let shown = 0;
  for (const at of [...new Set(mentions.flatMap(m => [m.start, m.end]))].sort((a, b) => a - b)) {
    open.at(-1).node.append(text.slice(shown, at));
    shown = at;
    const crossing = [];
    while (open.some(each => each.mention?.end === at)) {
      const {mention, node} = finish();
      if (mention.end === at) node.dataset.label = mention.label;
      else crossing.unshift(mention);
    }
    crossing.forEach(mention => begin(mention, box(mention.label)));
    while (mentions[boxes.length]?.start === at) {
      const mention = mentions[boxes.length];
      const node = box(mention.label);
      const parent = mention.parent === null ? '' : `, inside “${mentions[mention.parent].text}”`;
      node.title = `“${mention.text}”: ${mention.label}, score ${mention.score.toFixed(2)}${parent}`;
      node.tabIndex = boxes.length === 0 ? 0 : -1;
      boxes.push(node);
      begin(mention, node);
    }
  }
  root.node.append(text.slice(shown));
  mentionsView.style.setProperty('--levels', Math.max(0, root.levels - 1));
  mentionsView.replaceChildren(root.node);
  detail.textContent = '';
}

function showRedaction(text, {replacements, doubtful}) {
  const view = document.createDocumentFragment();
  let shown = 0;
  for (const span of [...replacements, ...doubtful].sort((a, b) => a.start - b.start)) {
    const isHidden = 'text' in span;
    if (!isHidden && span.start < shown) continue;
    const node = isHidden ? box(span.label) : document.createElement('span');
    node.textContent = isHidden ? span.text : text.slice(span.start, span.end);
    node.title = isHidden ? span.label : `Perhaps ${span.label}`;
    node.classList.toggle('doubtful', !isHidden);
    view.append(text.slice(shown, span.start), node);
    shown = span.end;
  }
  view.append(text.slice(shown));
  redactedView.replaceChildren(view);
}

function say(message, isError = false) {
  statusLine.textContent = message;
  statusLine.classList.toggle('error', isError);
}

function setBusy(isBusy) {
  [mentionsView, redactedView].forEach(view => view.setAttribute('aria-busy', isBusy));
}

async function update(signal) {
  const text = input.value;
  // Either can fail alone: a script that no model reads is still redacted.
  const [found, redaction] = await Promise.allSettled([
    post('v1/recognize', {text}, signal),
    post('v1/redact', {text, hiding: hiding.value}, signal),
  ]);
  if (signal.aborted) return;
  showMentions(found.value ? text : '', found.value?.entities ?? []);
  showRedaction(redaction.value ? text : '', redaction.value ?? {replacements: [], doubtful: []});
  copy.disabled = !redaction.value;
  setBusy(false);
  const failure = redaction.reason ?? found.reason;
  if (failure) {
    say(failure instanceof TypeError ? 'The server does not answer.' : failure.message, true);
  } else {
    say(`Mentions: ${found.value.entities.length}. Hidden: ${redaction.value.replacements.length}.`);
  }
}

function schedule(delay) {
  clearTimeout(timer);
  running.abort();
  running = new AbortController();
  setBusy(true);
  timer = setTimeout(update, delay, running.signal);
}

input.addEventListener('input', () => schedule(PAUSE_MS));
hiding.addEventListener('change', () => schedule(0));

// The mentions are one tab stop, which follows the focus.
mentionsView.addEventListener('focusin', ({target}) => {
  boxes.forEach(node => (node.tabIndex = node === target ? 0 : -1));
  detail.textContent = target.title;
});

mentionsView.addEventListener('keydown', event => {
  const at = boxes.indexOf(event.target);
  const last = boxes.length - 1;
  const to = {ArrowRight: at + 1, ArrowDown: at + 1, ArrowLeft: at - 1, ArrowUp: at - 1, Home: 0, End: last}[event.key];
  if (boxes[to]) {
    event.preventDefault();
    boxes[to].focus();
  }
});

copy.addEventListener('click', async () => {
  try {
    await navigator.clipboard.writeText(redactedView.textContent);
    say('The redacted text is copied.');
  } catch {
    getSelection().selectAllChildren(redactedView);
    say('The browser did not allow copying. The redacted text is selected, so copy it with the keyboard.');
  }
});

schedule(0);
