package org.nestner.redact.internal.find;

import static org.nestner.redact.internal.text.Labels.ADDRESS;
import static org.nestner.redact.internal.text.Labels.BIRTH_DATE;
import static org.nestner.redact.internal.text.Labels.CARD;
import static org.nestner.redact.internal.text.Labels.EMAIL;
import static org.nestner.redact.internal.text.Labels.GPE;
import static org.nestner.redact.internal.text.Labels.HARMLESS;
import static org.nestner.redact.internal.text.Labels.IBAN;
import static org.nestner.redact.internal.text.Labels.ID;
import static org.nestner.redact.internal.text.Labels.ORG;
import static org.nestner.redact.internal.text.Labels.PERSON;
import static org.nestner.redact.internal.text.Labels.PHONE;
import static org.nestner.redact.internal.text.Labels.POSTCODE;
import static org.nestner.redact.internal.text.Labels.SECRET;
import static org.nestner.redact.internal.text.Labels.SSN;
import static org.nestner.redact.internal.text.Labels.USERNAME;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nestner.redact.internal.text.Words;

/** What the words before a value say that it is: a column's name, a key, or a cue in a sentence. */
final class Keys {
  /** Phrases of up to three words, written without spaces. */
  private static final Map<String, String> LABELS = new HashMap<>();

  static {
    add(
        PERSON,
        """
        firstname lastname fullname givenname familyname middlename maidenname surname forename
        fname lname nickname displayname legalname preferredname holder cardholder accountholder
        nextofkin spouse attn signedby vorname nachname familienname geburtsname kontoinhaber prenom
        apellido apellidos cognome voornaam achternaam
        """);
    add(
        USERNAME,
        "username user login handle screenname loginname uname principal gamertag userid uid"
            + " benutzername");
    add(
        SECRET,
        """
        password passwd pwd pw pass passcode passphrase secret token apikey accesskey secretkey
        privatekey licensekey credential credentials cookie sessionid pin pincode cvv cvv2 cvc otp
        securitycode verificationcode accesscode securityanswer authorization passwort kennwort
        """);
    add(EMAIL, "email emailaddress");
    add(
        PHONE,
        "phone telephone tel mobile mob cell cellphone fax msisdn whatsapp landline"
            + " directline telefon telefonnummer mobil handy rufnummer telefono");
    add(CARD, "card creditcard cc ccn mastercard amex");
    add(IBAN, "iban");
    add(SSN, "ssn socialsecurity");
    add(
        ID,
        """
        account acct acc bban routing aba sortcode swift swiftcode bic passport licence license dl
        permit taxid tin ein itin vat nino ni sin nhs mrn npi medicare medicaid medicalrecord
        insurance policy member membership employee emp staff badge patient student customer client
        subscriber beneficiary idcard identitycard nationalid identification identifier social
        aadhaar pan cpf pesel dni bsn vin imei plate serial certificate voter registration claim
        steuerid steuernummer steuernr stnr idnr identifikationsnummer steueridentifikationsnummer
        ustidnr konto kontonummer kundennummer personalnummer ausweis personalausweis reisepass
        versichertennummer sozialversicherungsnummer aktenzeichen kennzeichen
        """);
    add(
        BIRTH_DATE,
        "dob dateofbirth birthdate birthday bday born birth geburtsdatum geburtstag geboren geb");
    add(
        ADDRESS,
        """
        address addr street streetname addressline apartment apt housenumber buildingnumber
        streetnumber adresse anschrift strasse straße hausnummer direccion indirizzo
        """);
    add(POSTCODE, "zip zipcode postcode postalcode postal plz postleitzahl");
    add(GPE, "city town hometown birthplace placeofbirth county wohnort geburtsort");
    add(ORG, "employer company companyname organisation organization bankname");
    add(
        HARMLESS,
        """
        order invoice ticket version build release port pid line page error status sku isbn issn
        amount total subtotal balance price cost salary income revenue sum fee quantity qty count
        size length bytes offset duration latency elapsed timeout timestamp ts time date created
        updated createdat updatedat epoch population commit trace traceid spanid requestid rfc iso
        """);
  }

  /** Words that may follow a cue, as in "account number is". */
  private static final Set<String> SUFFIXES =
      Words.setOf("number nummer num no nr nbr id code ref reference value hash");

  private static final Set<String> FILLERS =
      Words.setOf("is was are s of the my as to now ending ends in with on at new am ist lautet");

  private static final Set<String> COPULAS = Words.setOf("is was of");

  /** Owners whose "name" is a person's. */
  private static final Set<String> PEOPLE =
      Words.setOf(
          """
          customer client patient employee contact student applicant member owner guest tenant
          sender recipient author holder person borrower driver passenger candidate beneficiary
          insured manager agent doctor father mother parent child spouse billing shipping your
          """);

  private static final int LONGEST_CONTEXT = 48;

  private Keys() {}

  /** The words of a name in any style: {@code firstName}, {@code first_name} or {@code A.B}. */
  static List<String> words(String name) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int at = 0; at <= name.length(); at++) {
      boolean letter = at < name.length() && Character.isLetter(name.charAt(at));
      boolean hump =
          letter
              && at > start
              && Character.isUpperCase(name.charAt(at))
              && Character.isLowerCase(name.charAt(at - 1));
      if (!letter || hump) {
        if (at > start) {
          words.add(Words.fold(name.substring(start, at)));
        }
        start = hump ? at : at + 1;
      }
    }
    return words;
  }

  /** The label of the value of a key, which its last words decide. */
  static @Nullable String ofKey(List<String> words) {
    for (int end = words.size(); end > 0; end--) {
      String label = endingAt(words, end);
      if (label != null) {
        return label;
      }
      if (words.get(end - 1).equals("name")) {
        return end == 1 || PEOPLE.contains(words.get(end - 2)) ? PERSON : null;
      }
      if (!SUFFIXES.contains(words.get(end - 1))) {
        break;
      }
    }
    return null;
  }

  /** The label that the words just before a number give it. */
  static @Nullable String before(String text, int at) {
    int from = at;
    while (from > 0
        && at - from < LONGEST_CONTEXT
        && !Words.isDigit(text.charAt(from - 1))
        && !endsClause(text, from - 1)) {
      from--;
    }
    List<String> words = words(text.substring(from, at));
    int end = words.size();
    while (end > 0 && FILLERS.contains(words.get(end - 1))) {
      end--;
    }
    String label = ofKey(words.subList(0, end));
    // In "send the balance to 3308417752", the number is no balance.
    boolean isNamed = words.subList(end, words.size()).stream().allMatch(COPULAS::contains);
    return HARMLESS.equals(label) && !isNamed ? null : label;
  }

  private static boolean endsClause(String text, int at) {
    return text.charAt(at) == ';'
        || (text.charAt(at) == '\n' && at > 0 && text.charAt(at - 1) != ':');
  }

  private static @Nullable String endingAt(List<String> words, int end) {
    for (int length = Math.min(3, end); length > 0; length--) {
      String label = LABELS.get(String.join("", words.subList(end - length, end)));
      if (label != null) {
        return label;
      }
    }
    return null;
  }

  private static void add(String label, String phrases) {
    Words.setOf(phrases).forEach(phrase -> LABELS.put(phrase, label));
  }
}
