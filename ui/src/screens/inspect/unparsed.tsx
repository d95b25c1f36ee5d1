import { useRead, type Problem } from "@/api";
import { baseName, Message, Notice, plural, sentence, SourceLink } from "@/components";

const CODES = ["invalid_xml", "xml_too_deep", "unreadable_file", "not_utf8", "file_too_large"];
const MOST_NAMED = 3;

/** The application's XML files that give nothing. Any of them may define or extend any form. */
export function useUnparsed(): Problem[] {
  const all = useRead("workspace/check", {}, { keepPrevious: true, refreshOn: ["reloaded"] }).data?.diagnostics ?? [];
  return all.filter(({ code, file }) => CODES.includes(code) && /\.xml$/i.test(file));
}

export function UnparsedNotice() {
  const problems = useUnparsed();
  const [first] = problems;
  if (!first) return null;
  const subject = problems.length === 1 ? baseName(first.file) : plural(problems.length, "XML file");
  return (
    <Notice
      banner
      tone="danger"
      title={`${subject} cannot be parsed, so forms, buttons and actions may be missing here`}
    >
      {problems.slice(0, MOST_NAMED).map((problem) => (
        <p key={problem.file}>
          <SourceLink at={problem} /> <Message text={sentence(problem.message)} />
        </p>
      ))}
      {problems.length > MOST_NAMED && <p>Skills lists the other {problems.length - MOST_NAMED} under Problems.</p>}
    </Notice>
  );
}
