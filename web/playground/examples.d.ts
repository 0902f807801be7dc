/** The build puts the gallery here. */
declare const GALLERY: { question: string; files: import("./link.js").Files }[];
