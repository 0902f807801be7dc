// marked renders a long document.
console.log(marked.parse(INPUT));
