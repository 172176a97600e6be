/** A digest of all files of the site. */
declare const VERSION: string;
/** All of them but the nets. */
declare const FILES: string[];
