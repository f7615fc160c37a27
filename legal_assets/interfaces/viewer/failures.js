// The server's refusals, which are written for programmers and in English, as a lawyer is told them.

const BY_STATUS = {
  401: "O token não foi aceito.",
  403: "Seu acesso não permite ver isso.",
  413: "A peça passa do tamanho que o servidor aceita. Tire as imagens ou confira-a por partes.",
  429: "Muitas consultas seguidas. Espere um minuto.",
  503: "O índice está fora do ar. Tente de novo em instantes.",
};
const FIELDS = {
  as_of: "Lei vigente em",
  question: "Pergunta",
  query: "Pergunta",
  reference: "Referência",
  project: "Projeto",
  project_id: "Projeto",
  tags: "Etiquetas",
  setor: "Setor",
  tema: "Tema",
  text: "Peça",
  fatos: "Fatos",
  pergunta: "Tese",
  tribunal: "Tribunal",
  desde: "Desde",
  excluir: "Excluir",
  ministro: "Relator",
  turma: "Turma",
};
const READABLE = "Envie a peça em DOCX, ODT, RTF, PDF ou TXT.";
// The first that fits. Each detail begins with its field, and quotes what was typed.
const CAUSES = [
  [/^\w+: ((?:não encontrei|'.*' pode ser) .*)/s, (said) => said[0].toUpperCase() + said.slice(1)],
  [/^\w+: ['"](.*)['"] is not a day/s, (typed) => `“${typed}” não é uma data. Escreva, por exemplo, 01/03/2020.`],
  [/^desde:/, () => "Em “Desde”, escreva um ano ou uma data: 2020 ou 01/03/2020."],
  [/^tribunal:/, () => "Não conheço esse tribunal. Escreva a sigla, como STJ ou TJSP."],
  [/^text: it cites/, () => "A peça tem citações demais para uma só conferência. Confira-a por partes."],
  [/^file: .*(encrypted|password)/, () => "O arquivo tem senha. Salve uma cópia sem ela."],
  [/^file: .*(scanned|OCR)/, () => `O arquivo é uma imagem, sem texto para ler. ${READABLE}`],
  [/^file: .*(is empty|no text)/, () => "O arquivo não tem texto."],
  [/^file: .*(damaged|truncated)/, () => "O arquivo está danificado. Abra-o e salve-o de novo."],
  [/^file:/, () => `Não consigo ler esse tipo de arquivo. ${READABLE}`],
  [/^(?:page|unit_id):/, () => "O original desse trecho não está disponível."],
  [/^reference: (name one|the held acts)/, () => "O acervo não tem o histórico desse trecho."],
  [/^(\w+): (?:over the limit|.* at most)/, (field) => `O campo “${FIELDS[field] ?? field}” está longo demais.`],
  [/^(\w+): (?:it is empty|.* at least)/, (field) => `Preencha o campo “${FIELDS[field] ?? field}”.`],
];

export async function explain(reply) {
  if (reply.status in BY_STATUS) return BY_STATUS[reply.status];
  if (reply.status >= 500) return `O servidor falhou (erro ${reply.status}).`;
  const { detail = "" } = await reply.json().catch(() => ({}));
  const named = ({ loc, msg }) => `${loc.findLast((part) => part in FIELDS)}: ${msg}`;
  const cause = (Array.isArray(detail) ? named(detail[0]) : detail).replace(/^\w+\.(\w+)(\.\d+)?:/, "$1:");
  for (const [pattern, say] of CAUSES) {
    const found = cause.match(pattern);
    if (found) return say(found[1]);
  }
  if (reply.status === 404) return "Não encontrei isso no acervo.";
  const field = FIELDS[cause.split(/[:.]/)[0]];
  return field ? `Confira o campo “${field}”: o valor não foi aceito.` : "O pedido não foi aceito.";
}
