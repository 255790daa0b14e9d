/** Credentials are not worth carrying, and one lifted out of its line would get past a redactor that needs the line. */

const SECRET = new RegExp(
  [
    String.raw`\b(?:sk|pk|rk|gh[opsur]|github_pat|glpat|xox[a-z]|hf|npm|whsec)[-_](?=[\w-]{0,40}[A-Z\d])[\w-]{16,}`,
    String.raw`\b(?:A[KS]IA[A-Z\d]{16}|AIza[\w-]{30,}|eyJ[\w-]{10,}[\w.-]*)`,
    // Any long random run but a git commit.
    String.raw`\b(?![\da-f]{40}\b)(?=[A-Za-z]{0,31}\d)[A-Za-z\d]{32,}`,
    String.raw`-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]*`,
    String.raw`\bBearer [\w.~+/=-]{8,}`,
    String.raw`://[^\s:/@]{1,64}:[^\s/@]{1,128}@`
  ].join("|"),
  "g"
)

/** A value after a telling label. Unquoted and without a digit, it is more likely code: `token = nextToken()`. */
const LABELLED =
  /((?:password|passwd|secret|token|(?:api|access|secret|private)[-_]?key)\\?["']?(?: ?[:=] ?))(?:\\?["'][^\s"']{4,}["']?|(?=[^\s"',;]{0,40}\d)[^\s"',;()]{6,})|((?:password|passwd|secret|token|_key)=)[^\s"',;()]{4,}/gi

export const withoutSecrets = (text: string): string =>
  text
    .replace(SECRET, (found) => (found.startsWith("://") ? "://[secret]@" : "[secret]"))
    .replace(LABELLED, "$1$2[secret]")
