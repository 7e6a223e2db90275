export interface Language {
  givenNames: readonly string[];
  familyNames: readonly string[];
  /** Numbers that are set aside for fiction, with # for any digit. */
  phones: readonly string[];
  /** A country and the pattern of its account numbers. */
  iban: readonly [string, string];
  /** How to say the digits from 0 to 9, an at sign and a dot. */
  spoken: readonly string[];
  openings: readonly string[];
  /** `{CLASS}` stands for a protected value. */
  personal: readonly string[];
  /** `{name}` stands for something that only looks like one. */
  benign: readonly string[];
}

const words = (text: string): string[] => text.split(" ");
const BRITISH_PHONES = ["+44 7700 900###", "+44 20 7946 0###"];

export const LANGUAGES: Readonly<Record<string, Language>> = {
  en: {
    givenNames: words("Alice Omar Priya Chen Grace Tom Siobhán Noah Imani Felix"),
    familyNames: words("Walker O'Neill Patel Okafor Brooks Lindqvist Hart Nguyen Reyes Stone-Baker"),
    phones: ["(202) 555-01##", "415-555-01##", "+1 312 555 01##", "07700 900###", ...BRITISH_PHONES],
    iban: ["GB", "XMPL##############"],
    spoken: words("zero one two three four five six seven eight nine at dot"),
    openings: ["", "Hello. ", "Quick question. ", "Hi 👋 ", "Dear support,\n\n"],
    personal: [
      "Please send the invoice for order {order} to {EMAIL_ADDRESS}.",
      "My card {CREDIT_CARD} was charged twice. Can you draft a complaint?",
      "Write a note asking {PERSON} to call me back on {PHONE_NUMBER}.",
      "The refund of {amount} should go to {IBAN_CODE}.",
      "Why is every login from {IP_ADDRESS} refused since {date}?",
      "Turn this into a contact card:\n{PERSON}\n{EMAIL_ADDRESS}\n{PHONE_NUMBER}",
    ],
    benign: [
      "Where is order {order}? It was due on {date}.",
      "What changed in firmware {version}?",
      "Is part {part} still sold for {amount}?",
      "Parcel {parcel} has not moved for a week. What can I do?",
    ],
  },
  de: {
    givenNames: words("Jürgen Anna Özlem Lukas Käthe Jonas Mia Sören"),
    familyNames: words("Müller Weiß Schäfer Yılmaz Becker Krüger Vogt Hoffmann"),
    phones: ["+49 30 23125###", "030 23125###", "069 90009###", "040/66969###"],
    iban: ["DE", "0000000###########"],
    spoken: words("null eins zwei drei vier fünf sechs sieben acht neun at Punkt"),
    openings: ["", "Guten Tag. ", "Kurze Frage: ", "Hallo 🙂 "],
    personal: [
      "Bitte schicken Sie die Rechnung zu Bestellung {order} an {EMAIL_ADDRESS}.",
      "Meine Karte {CREDIT_CARD} wurde gesperrt. Was nun?",
      "Schreib {PERSON}, dass ich unter {PHONE_NUMBER} erreichbar bin.",
      "Die Erstattung über {amount} soll auf das Konto {IBAN_CODE} gehen.",
      "Seit dem {date} kommen Anfragen von {IP_ADDRESS} nicht mehr an.",
    ],
    benign: [
      "Wann kommt Bestellung {order}? Zugesagt war der {date}.",
      "Läuft Version {version} auch auf älteren Geräten?",
      "Kostet das Ersatzteil {part} noch {amount}?",
      "Was bedeutet der Status der Sendung {parcel}?",
    ],
  },
  fr: {
    givenNames: words("Élodie François Inès Hugo Maëlle Karim Chloé Noé"),
    familyNames: words("Lefèvre Martin Benoît Diallo Rousseau Gaël-Petit Moreau Côté"),
    phones: ["01 99 00 ## ##", "06 39 98 ## ##", "+33 6 39 98 ## ##", "02.61.91.##.##"],
    iban: ["FR", "00000##################"],
    spoken: words("zéro un deux trois quatre cinq six sept huit neuf arobase point"),
    openings: ["", "Bonjour. ", "Petite question. ", "Salut ✨ "],
    personal: [
      "Merci d’envoyer la facture de la commande {order} à {EMAIL_ADDRESS}.",
      "Ma carte {CREDIT_CARD} a été débitée deux fois.",
      "Demande à {PERSON} de me rappeler au {PHONE_NUMBER}.",
      "Le remboursement de {amount} doit aller sur {IBAN_CODE}.",
      "Pourquoi l’adresse {IP_ADDRESS} est-elle bloquée depuis le {date} ?",
    ],
    benign: [
      "Où en est la commande {order}, prévue le {date} ?",
      "Quelles sont les nouveautés de la version {version} ?",
      "La pièce {part} coûte-t-elle toujours {amount} ?",
      "Le colis {parcel} est-il assuré ?",
    ],
  },
  es: {
    givenNames: words("José Lucía Iñigo Sofía Andrés Marta Ramón Nuria"),
    familyNames: words("García Muñoz Ibáñez López Serrano Peña Ortega Díaz"),
    phones: BRITISH_PHONES,
    iban: ["ES", "0000################"],
    spoken: words("cero uno dos tres cuatro cinco seis siete ocho nueve arroba punto"),
    openings: ["", "Hola. ", "Buenos días. ", "Una duda 🤔 "],
    personal: [
      "Envíen la factura del pedido {order} a {EMAIL_ADDRESS}, por favor.",
      "¿Por qué se ha rechazado mi tarjeta {CREDIT_CARD}?",
      "Dile a {PERSON} que me llame al {PHONE_NUMBER}.",
      "La devolución de {amount} debe ir a la cuenta {IBAN_CODE}.",
      "Desde el {date} no puedo entrar desde {IP_ADDRESS}.",
    ],
    benign: [
      "¿Dónde está el pedido {order}? Debía llegar el {date}.",
      "¿Qué corrige la versión {version}?",
      "¿La pieza {part} sigue costando {amount}?",
      "El envío {parcel} lleva una semana parado.",
    ],
  },
  ja: {
    givenNames: words("さくら 太郎 結衣 健 美咲 翔"),
    familyNames: words("佐藤 鈴木 高橋 田中 伊藤 渡辺"),
    phones: BRITISH_PHONES,
    iban: ["GB", "XMPL##############"],
    spoken: words("ゼロ いち に さん よん ご ろく なな はち きゅう アット ドット"),
    openings: ["", "こんにちは。", "質問があります。"],
    personal: [
      "注文{order}の請求書を{EMAIL_ADDRESS}に送ってください。",
      "カード{CREDIT_CARD}が使えなくなりました。",
      "{PERSON}さんに{PHONE_NUMBER}へ電話するよう伝えてください。",
      "{amount}の返金は{IBAN_CODE}にお願いします。",
      "{date}から{IP_ADDRESS}で接続できません。",
    ],
    benign: [
      "注文{order}は{date}に届きますか。",
      "バージョン{version}の変更点を教えてください。",
      "部品{part}はまだ{amount}ですか。",
      "荷物{parcel}の状況を確認したいです。",
    ],
  },
};

/** Plain generated requests have no `language` field, since their bytes are frozen. Their ids are like `de-12`. */
export function inferLanguage(id: string | undefined): string | undefined {
  const code = /^([a-z]{2})-\d+$/.exec(id ?? "")?.[1];
  return code !== undefined && Object.hasOwn(LANGUAGES, code) ? code : undefined;
}
