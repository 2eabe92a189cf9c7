BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0008');
CREATE TABLE anki_cards (
	card_id INTEGER NOT NULL, 
	anki_id INTEGER NOT NULL, 
	ordinal INTEGER NOT NULL, 
	modified_at INTEGER NOT NULL, 
	anki_deck_id INTEGER NOT NULL, 
	deck_id INTEGER NOT NULL, 
	suspended BOOLEAN NOT NULL, 
	flag INTEGER NOT NULL, 
	due INTEGER, 
	last_at INTEGER NOT NULL, 
	CONSTRAINT pk_anki_cards PRIMARY KEY (card_id), 
	CONSTRAINT fk_anki_cards_card_id FOREIGN KEY(card_id) REFERENCES cards (id), 
	CONSTRAINT fk_anki_cards_deck_id FOREIGN KEY(deck_id) REFERENCES decks (id)
);
CREATE TABLE anki_limits (
	deck_id INTEGER NOT NULL, 
	new_per_day INTEGER, 
	reviews_per_day INTEGER, 
	CONSTRAINT pk_anki_limits PRIMARY KEY (deck_id), 
	CONSTRAINT fk_anki_limits_deck_id FOREIGN KEY(deck_id) REFERENCES decks (id)
);
CREATE TABLE anki_links (
	note_id INTEGER NOT NULL, 
	original_id INTEGER, 
	front_sum INTEGER, 
	back_sum INTEGER, 
	type TEXT, 
	tags TEXT, 
	CONSTRAINT pk_anki_links PRIMARY KEY (note_id), 
	CONSTRAINT fk_anki_links_note_id FOREIGN KEY(note_id) REFERENCES notes (id), 
	CONSTRAINT fk_anki_links_original_id FOREIGN KEY(original_id) REFERENCES anki_notes (id)
);
CREATE TABLE anki_notes (
	id INTEGER NOT NULL, 
	guid TEXT NOT NULL, 
	anki_id INTEGER NOT NULL, 
	type_id INTEGER NOT NULL, 
	modified_at INTEGER NOT NULL, 
	tags TEXT NOT NULL, 
	fields TEXT NOT NULL, 
	media TEXT NOT NULL, 
	CONSTRAINT pk_anki_notes PRIMARY KEY (id), 
	CONSTRAINT fk_anki_notes_type_id FOREIGN KEY(type_id) REFERENCES anki_types (id), 
	CONSTRAINT uq_anki_notes_guid UNIQUE (guid)
);
CREATE TABLE anki_types (
	id INTEGER NOT NULL, 
	anki_id INTEGER NOT NULL, 
	definition TEXT NOT NULL, 
	media TEXT NOT NULL, 
	CONSTRAINT pk_anki_types PRIMARY KEY (id)
);
CREATE TABLE attempts (
	log_id INTEGER NOT NULL, 
	level TEXT NOT NULL, 
	givens JSON NOT NULL, 
	typed JSON NOT NULL, 
	mistakes JSON NOT NULL, 
	hinted BOOLEAN NOT NULL, credit FLOAT, 
	CONSTRAINT pk_attempts PRIMARY KEY (log_id), 
	CONSTRAINT fk_attempts_log_id FOREIGN KEY(log_id) REFERENCES log (id) ON DELETE CASCADE
);
INSERT INTO "attempts" VALUES(54,'normal','{"a": [-2.0, -3.0, -3.0], "b": [5.0, 0.0, 3.0]}','[{"distance": "1"}]','[]',0,NULL);
CREATE TABLE cards (
	id INTEGER NOT NULL, 
	note_id INTEGER NOT NULL, 
	ordinal INTEGER NOT NULL, 
	deck_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	computed BOOLEAN NOT NULL, 
	state INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	due_at INTEGER, 
	due_day INTEGER, 
	last_day INTEGER, 
	stability FLOAT, 
	difficulty FLOAT, 
	answers INTEGER NOT NULL, 
	lapses INTEGER NOT NULL, 
	level TEXT, 
	suspended BOOLEAN DEFAULT '0' NOT NULL, 
	buried_on INTEGER, 
	removed BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_cards PRIMARY KEY (id), 
	CONSTRAINT fk_cards_deck_id FOREIGN KEY(deck_id) REFERENCES decks (id), 
	CONSTRAINT fk_cards_note_id FOREIGN KEY(note_id) REFERENCES notes (id), 
	CONSTRAINT uq_cards_note_id_ordinal UNIQUE (note_id, ordinal)
);
INSERT INTO "cards" VALUES(1,1,0,2,0,0,2,0,NULL,20528,20516,1.09710569381713867191e+01,2.10433125495910644531e+00,3,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(2,2,0,2,1,0,2,0,NULL,20525,20516,1.09710569381713867191e+01,2.10433125495910644531e+00,3,0,NULL,0,NULL,1);
INSERT INTO "cards" VALUES(3,3,0,2,2,0,0,0,NULL,NULL,NULL,NULL,NULL,0,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(4,4,0,2,3,0,2,0,NULL,20519,20516,3.86611080169677734375e+00,7.35804033279418945312e+00,5,0,NULL,1,NULL,0);
INSERT INTO "cards" VALUES(5,5,0,2,4,0,2,0,NULL,20520,20516,2.83275365829467773437e+00,6.37977838516235351562e+00,4,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(6,6,0,2,5,0,2,0,NULL,20526,20516,1.09710569381713867191e+01,2.10433125495910644531e+00,3,0,NULL,0,NULL,1);
INSERT INTO "cards" VALUES(7,7,0,2,5,0,2,0,NULL,20528,20516,1.09710569381713867191e+01,2.10433125495910644531e+00,3,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(8,8,0,2,6,0,2,0,NULL,20519,20518,6.59797549247741699218e-01,7.38007402420043945312e+00,4,1,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(9,9,0,3,7,0,2,0,NULL,20521,20518,3.86611080169677734375e+00,7.35804033279418945312e+00,5,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(10,10,0,3,8,1,2,0,NULL,20521,20518,2.63439226150512695312e+00,6.39094114303588867187e+00,3,0,'hard',0,NULL,0);
INSERT INTO "cards" VALUES(11,11,0,4,100011,0,2,0,NULL,20529,20518,1.09710569381713867191e+01,2.10433125495910644531e+00,3,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(12,12,0,4,100012,0,2,0,NULL,20529,20518,1.09710569381713867191e+01,2.10433125495910644531e+00,3,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(13,12,1,4,100012,0,0,0,NULL,NULL,NULL,NULL,NULL,0,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(14,13,0,4,100013,0,2,0,NULL,20522,20518,3.86611080169677734375e+00,7.35804033279418945312e+00,5,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(15,13,1,4,100013,0,0,0,NULL,NULL,NULL,NULL,NULL,0,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(16,14,0,4,100014,0,2,0,NULL,20530,20518,1.09710569381713867191e+01,2.10433125495910644531e+00,3,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(17,15,0,4,100015,1,2,0,NULL,20520,20518,2.30649995803833,2.11810398101806640625e+00,1,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(18,16,0,5,100016,0,1,1,1773043808000,NULL,20521,2.30649995803833,2.11810398101806640625e+00,1,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(19,17,0,5,100017,0,0,0,NULL,NULL,NULL,NULL,NULL,0,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(20,18,0,5,100018,0,0,0,NULL,NULL,NULL,NULL,NULL,0,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(21,19,0,5,100019,0,0,0,NULL,NULL,NULL,NULL,NULL,0,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(22,20,0,5,100020,0,0,0,NULL,NULL,NULL,NULL,NULL,0,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(23,21,0,5,100021,0,0,0,NULL,NULL,NULL,NULL,NULL,0,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(24,22,0,5,100022,0,0,0,NULL,NULL,NULL,NULL,NULL,0,0,NULL,0,NULL,0);
INSERT INTO "cards" VALUES(25,23,0,5,100023,0,0,0,NULL,NULL,NULL,NULL,NULL,0,0,NULL,0,NULL,1);
CREATE TABLE day_extras (
	day INTEGER NOT NULL, 
	new INTEGER NOT NULL, 
	reviews INTEGER NOT NULL, 
	CONSTRAINT pk_day_extras PRIMARY KEY (day)
);
INSERT INTO "day_extras" VALUES(20521,3,5);
CREATE TABLE day_totals (
	day INTEGER NOT NULL, 
	deck_id INTEGER NOT NULL, 
	reviews INTEGER NOT NULL, 
	correct INTEGER NOT NULL, 
	practice INTEGER NOT NULL, 
	duration INTEGER NOT NULL, 
	new INTEGER NOT NULL, 
	due INTEGER NOT NULL, 
	computed INTEGER NOT NULL, 
	computed_duration INTEGER NOT NULL, 
	young INTEGER NOT NULL, 
	young_recalled INTEGER NOT NULL, 
	mature INTEGER NOT NULL, 
	mature_recalled INTEGER NOT NULL, 
	predicted INTEGER NOT NULL, 
	predicted_recalled INTEGER NOT NULL, 
	predicted_millionths INTEGER NOT NULL, 
	CONSTRAINT pk_day_totals PRIMARY KEY (day, deck_id), 
	CONSTRAINT fk_day_totals_deck_id FOREIGN KEY(deck_id) REFERENCES decks (id)
)
 WITHOUT ROWID

;
INSERT INTO "day_totals" VALUES(20514,2,17,15,0,136000,7,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "day_totals" VALUES(20516,2,10,9,0,80000,1,7,0,0,7,6,0,0,7,6,6109353);
INSERT INTO "day_totals" VALUES(20516,3,6,4,0,48000,2,0,2,16000,0,0,0,0,0,0,0);
INSERT INTO "day_totals" VALUES(20516,4,10,9,0,80000,4,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "day_totals" VALUES(20518,2,3,2,0,24000,0,2,0,0,2,1,0,0,2,1,1717915);
INSERT INTO "day_totals" VALUES(20518,3,2,2,0,16000,0,2,1,8000,2,2,0,0,2,2,1548039);
INSERT INTO "day_totals" VALUES(20518,4,5,5,0,40000,1,4,1,8000,4,4,0,0,4,4,3563265);
INSERT INTO "day_totals" VALUES(20520,3,1,0,1,0,0,0,1,0,0,0,0,0,0,0,0);
INSERT INTO "day_totals" VALUES(20521,5,1,1,0,8000,1,0,0,0,0,0,0,0,0,0,0);
CREATE TABLE decks (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	first_name TEXT NOT NULL, 
	paused BOOLEAN DEFAULT '0' NOT NULL, 
	deleted BOOLEAN DEFAULT '0' NOT NULL, new_per_day INTEGER, reviews_per_day INTEGER, 
	CONSTRAINT pk_decks PRIMARY KEY (id), 
	CONSTRAINT uq_decks_name UNIQUE (name)
);
INSERT INTO "decks" VALUES(1,'KNN course','KNN course',0,0,NULL,NULL);
INSERT INTO "decks" VALUES(2,'KNN course::Basics','KNN course::Basics',0,0,NULL,NULL);
INSERT INTO "decks" VALUES(3,'KNN course::Distances','KNN course::Distances',0,0,NULL,NULL);
INSERT INTO "decks" VALUES(4,'own','own',0,0,NULL,NULL);
INSERT INTO "decks" VALUES(5,'words','words',0,0,5,50);
CREATE TABLE exam_days (
	exam_id INTEGER NOT NULL, 
	day INTEGER NOT NULL, 
	card_ids JSON NOT NULL, 
	visits INTEGER NOT NULL, 
	CONSTRAINT pk_exam_days PRIMARY KEY (exam_id, day), 
	CONSTRAINT fk_exam_days_exam_id FOREIGN KEY(exam_id) REFERENCES exams (id) ON DELETE CASCADE
);
INSERT INTO "exam_days" VALUES(1,20522,'[22, 23, 24, 18, 3, 19, 20, 21, 1, 7]',10);
INSERT INTO "exam_days" VALUES(1,20523,'[8]',7);
INSERT INTO "exam_days" VALUES(1,20524,'[5]',8);
INSERT INTO "exam_days" VALUES(1,20525,'[]',6);
INSERT INTO "exam_days" VALUES(1,20526,'[]',12);
CREATE TABLE exam_decks (
	exam_id INTEGER NOT NULL, 
	deck_id INTEGER NOT NULL, left_out BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_exam_decks PRIMARY KEY (exam_id, deck_id), 
	CONSTRAINT fk_exam_decks_exam_id FOREIGN KEY(exam_id) REFERENCES exams (id) ON DELETE CASCADE, 
	CONSTRAINT fk_exam_decks_deck_id FOREIGN KEY(deck_id) REFERENCES decks (id)
);
INSERT INTO "exam_decks" VALUES(1,2,0);
INSERT INTO "exam_decks" VALUES(1,5,0);
CREATE TABLE exam_plans (
	exam_id INTEGER NOT NULL, 
	made_on INTEGER NOT NULL, 
	today JSON NOT NULL, 
	later JSON NOT NULL, 
	recall FLOAT, 
	minutes_needed INTEGER, 
	waits JSON, 
	cards_fingerprint TEXT NOT NULL, 
	answers_fingerprint TEXT NOT NULL, lost_to_skills FLOAT DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_exam_plans PRIMARY KEY (exam_id), 
	CONSTRAINT fk_exam_plans_exam_id FOREIGN KEY(exam_id) REFERENCES exams (id) ON DELETE CASCADE
);
INSERT INTO "exam_plans" VALUES(1,20521,'[8, 5, 3, 18, 19, 20, 21]','[22, 23, 24, 18, 3, 19, 20, 21, 1, 7, 8, 5]',0.982,NULL,'{"stabilities": [0.1, 0.139, 0.194, 0.271, 0.378, 0.527, 0.735, 1.026, 1.43, 1.994, 2.781, 3.878, 5.409, 7.542, 10.518, 14.667, 20.454, 28.523, 39.776, 55.468, 77.351, 107.867, 150.422, 209.766, 292.522, 407.926, 568.859, 793.283, 1106.245, 1542.676, 2151.285, 3000.0], "difficulties": [1.0, 4.0, 7.0, 10.0], "days": [[1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [2, 1, 2, 2], [2, 2, 2, 2], [2, 2, 2, 3], [3, 3, 3, 3], [3, 3, 3, 5], [3, 3, 5, 5], [5, 5, 5, 5], [5, 5, 5, 5], [5, 5, 5, 5], [5, 5, 5, 5], [5, 5, 5, 5], [5, 5, 5, 5], [5, 5, 5, 5], [5, 5, 5, 5], [5, 5, 5, 5], [5, 5, 5, 5], [5, 5, 5, 5], [5, 5, 5, 5], [5, 5, 5, 5], [6, 6, 6, 6]]}','540792 14 ()','27741 0 8000 0.9',0.0);
CREATE TABLE exams (
	id INTEGER NOT NULL, 
	day INTEGER NOT NULL, 
	minutes INTEGER NOT NULL, 
	set_on INTEGER NOT NULL, weekdays_off JSON DEFAULT '[]' NOT NULL, dates_off JSON DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_exams PRIMARY KEY (id)
);
INSERT INTO "exams" VALUES(1,20527,2,20521,'[6]','[]');
CREATE TABLE followed (
	path TEXT NOT NULL, 
	deck TEXT, 
	encoding TEXT, 
	separator TEXT, 
	stamps JSON NOT NULL, 
	faults JSON NOT NULL, 
	CONSTRAINT pk_followed PRIMARY KEY (path)
);
INSERT INTO "followed" VALUES('/notes',NULL,NULL,NULL,'{"a.md": [12, 1, 1]}','{}');
CREATE TABLE imported_files (
	id INTEGER NOT NULL, 
	path TEXT NOT NULL, 
	decks JSON NOT NULL, 
	note_ids JSON NOT NULL, 
	dropped_ids JSON NOT NULL, 
	tagged_ids JSON NOT NULL, 
	aliases JSON NOT NULL, 
	CONSTRAINT pk_imported_files PRIMARY KEY (id)
);
INSERT INTO "imported_files" VALUES(1,'own.md','[]','[11, 12, 13, 14, 15]','[]','[13]','{}');
INSERT INTO "imported_files" VALUES(2,'words.md','["words"]','[16, 17, 18, 19, 20, 21, 22, 23]','[]','[16, 17, 18, 19, 20, 21, 22, 23]','{}');
CREATE TABLE log (
	id INTEGER NOT NULL, 
	card_id INTEGER NOT NULL, 
	event INTEGER NOT NULL, 
	at INTEGER NOT NULL, 
	day INTEGER NOT NULL, 
	rating INTEGER, 
	duration INTEGER NOT NULL, 
	state_before INTEGER NOT NULL, 
	interval_before INTEGER NOT NULL, 
	predicted_recall FLOAT, 
	state INTEGER, 
	step INTEGER, 
	due_at INTEGER, 
	due_day INTEGER, 
	last_day INTEGER, 
	stability FLOAT, 
	difficulty FLOAT, 
	answers INTEGER, 
	lapses INTEGER, 
	level TEXT, 
	CONSTRAINT pk_log PRIMARY KEY (id), 
	CONSTRAINT fk_log_card_id FOREIGN KEY(card_id) REFERENCES cards (id)
);
INSERT INTO "log" VALUES(1,1,0,1772438408000,20514,3,8000,0,0,NULL,1,1,1772439008000,NULL,20514,2.30649995803833,2.11810398101806640625e+00,1,0,NULL);
INSERT INTO "log" VALUES(2,2,0,1772438416000,20514,3,8000,0,0,NULL,1,1,1772439016000,NULL,20514,2.30649995803833,2.11810398101806640625e+00,1,0,NULL);
INSERT INTO "log" VALUES(3,3,0,1772438424000,20514,3,8000,0,0,NULL,1,1,1772439024000,NULL,20514,2.30649995803833,2.11810398101806640625e+00,1,0,NULL);
INSERT INTO "log" VALUES(4,4,0,1772438432000,20514,3,8000,0,0,NULL,1,1,1772439032000,NULL,20514,2.30649995803833,2.11810398101806640625e+00,1,0,NULL);
INSERT INTO "log" VALUES(5,5,0,1772438440000,20514,1,8000,0,0,NULL,1,0,1772438500000,NULL,20514,2.11999997496604919433e-01,6.41330003738403320312e+00,1,0,NULL);
INSERT INTO "log" VALUES(6,6,0,1772438448000,20514,3,8000,0,0,NULL,1,1,1772439048000,NULL,20514,2.30649995803833,2.11810398101806640625e+00,1,0,NULL);
INSERT INTO "log" VALUES(7,7,0,1772438456000,20514,3,8000,0,0,NULL,1,1,1772439056000,NULL,20514,2.30649995803833,2.11810398101806640625e+00,1,0,NULL);
INSERT INTO "log" VALUES(8,5,0,1772438464000,20514,3,8000,1,0,1.0,1,1,1772439064000,NULL,20514,2.46689185500144958496e-01,6.4021148681640625e+00,2,0,NULL);
INSERT INTO "log" VALUES(9,1,0,1772438472000,20514,3,8000,1,0,1.0,2,0,NULL,20516,20514,2.30649995803833,2.11121416091918945312e+00,2,0,NULL);
INSERT INTO "log" VALUES(10,2,0,1772438480000,20514,3,8000,1,0,1.0,2,0,NULL,20516,20514,2.30649995803833,2.11121416091918945312e+00,2,0,NULL);
INSERT INTO "log" VALUES(11,3,0,1772438488000,20514,3,8000,1,0,1.0,2,0,NULL,20516,20514,2.30649995803833,2.11121416091918945312e+00,2,0,NULL);
INSERT INTO "log" VALUES(12,4,0,1772438496000,20514,1,8000,1,0,1.0,1,0,1772438556000,NULL,20514,7.75083899497985839843e-01,7.39450216293335,2,0,NULL);
INSERT INTO "log" VALUES(13,6,0,1772438504000,20514,3,8000,1,0,1.0,2,0,NULL,20516,20514,2.30649995803833,2.11121416091918945312e+00,2,0,NULL);
INSERT INTO "log" VALUES(14,4,0,1772438512000,20514,3,8000,1,0,1.0,1,1,1772439112000,NULL,20514,8.28164696693420410156e-01,7.38233613967895507812e+00,3,0,NULL);
INSERT INTO "log" VALUES(15,7,0,1772438520000,20514,3,8000,1,0,1.0,2,0,NULL,20516,20514,2.30649995803833,2.11121416091918945312e+00,2,0,NULL);
INSERT INTO "log" VALUES(16,5,0,1772438528000,20514,3,8000,1,0,1.0,2,0,NULL,20515,20514,2.84206330776214599609e-01,6.39094114303588867187e+00,3,0,NULL);
INSERT INTO "log" VALUES(17,4,0,1772438536000,20514,3,8000,1,0,1.0,2,0,NULL,20515,20514,8.81032168865203857421e-01,7.370182037353515625e+00,4,0,NULL);
INSERT INTO "log" VALUES(18,2,0,1772611344000,20516,3,8000,2,2,9.09493254849035426268e-01,2,0,NULL,20525,20516,1.09710569381713867191e+01,2.10433125495910644531e+00,3,0,NULL);
INSERT INTO "log" VALUES(19,8,0,1772611352000,20516,3,8000,0,0,NULL,1,1,1772611952000,NULL,20516,2.30649995803833,2.11810398101806640625e+00,1,0,NULL);
INSERT INTO "log" VALUES(20,4,0,1772611360000,20516,3,8000,2,1,8.34786418166983512634e-01,2,0,NULL,20519,20516,3.86611080169677734375e+00,7.35804033279418945312e+00,5,0,NULL);
INSERT INTO "log" VALUES(21,9,0,1772611368000,20516,3,8000,0,0,NULL,1,1,1772611968000,NULL,20516,2.30649995803833,2.11810398101806640625e+00,1,0,NULL);
INSERT INTO "log" VALUES(22,7,0,1772611376000,20516,3,8000,2,2,9.09493254849035426268e-01,2,0,NULL,20528,20516,1.09710569381713867191e+01,2.10433125495910644531e+00,3,0,NULL);
INSERT INTO "log" VALUES(23,10,0,1772611384000,20516,1,8000,0,0,NULL,1,0,1772611444000,NULL,20516,2.11999997496604919433e-01,6.41330003738403320312e+00,1,0,'easy');
INSERT INTO "log" VALUES(24,6,0,1772611392000,20516,3,8000,2,2,9.09493254849035426268e-01,2,0,NULL,20526,20516,1.09710569381713867191e+01,2.10433125495910644531e+00,3,0,NULL);
INSERT INTO "log" VALUES(25,11,0,1772611400000,20516,3,8000,0,0,NULL,1,1,1772612000000,NULL,20516,2.30649995803833,2.11810398101806640625e+00,1,0,NULL);
INSERT INTO "log" VALUES(26,5,0,1772611408000,20516,3,8000,2,1,7.27102714247245374146e-01,2,0,NULL,20520,20516,2.83275365829467773437e+00,6.37977838516235351562e+00,4,0,NULL);
INSERT INTO "log" VALUES(27,12,0,1772611416000,20516,3,8000,0,0,NULL,1,1,1772612016000,NULL,20516,2.30649995803833,2.11810398101806640625e+00,1,0,NULL);
INSERT INTO "log" VALUES(28,3,0,1772611424000,20516,1,8000,2,2,9.09493254849035426268e-01,3,0,1772612024000,NULL,20516,6.07701659202575683593e-01,7.39223766326904296875e+00,3,1,NULL);
INSERT INTO "log" VALUES(29,14,0,1772611432000,20516,3,8000,0,0,NULL,1,1,1772612032000,NULL,20516,2.30649995803833,2.11810398101806640625e+00,1,0,NULL);
INSERT INTO "log" VALUES(30,1,0,1772611440000,20516,3,8000,2,2,9.09493254849035426268e-01,2,0,NULL,20528,20516,1.09710569381713867191e+01,2.10433125495910644531e+00,3,0,NULL);
INSERT INTO "log" VALUES(31,16,0,1772611448000,20516,3,8000,0,0,NULL,1,1,1772612048000,NULL,20516,2.30649995803833,2.11810398101806640625e+00,1,0,NULL);
INSERT INTO "log" VALUES(32,10,0,1772611456000,20516,3,8000,1,0,1.0,2,0,NULL,20518,20516,2.46689185500144958496e-01,6.4021148681640625e+00,2,0,'normal');
INSERT INTO "log" VALUES(33,8,0,1772611464000,20516,3,8000,1,0,1.0,2,0,NULL,20518,20516,2.30649995803833,2.11121416091918945312e+00,2,0,NULL);
INSERT INTO "log" VALUES(34,9,0,1772611472000,20516,1,8000,1,0,1.0,1,0,1772611532000,NULL,20516,7.75083899497985839843e-01,7.39450216293335,2,0,NULL);
INSERT INTO "log" VALUES(35,11,0,1772611480000,20516,3,8000,1,0,1.0,2,0,NULL,20518,20516,2.30649995803833,2.11121416091918945312e+00,2,0,NULL);
INSERT INTO "log" VALUES(36,9,0,1772611488000,20516,3,8000,1,0,1.0,1,1,1772612088000,NULL,20516,8.28164696693420410156e-01,7.38233613967895507812e+00,3,0,NULL);
INSERT INTO "log" VALUES(37,12,0,1772611496000,20516,3,8000,1,0,1.0,2,0,NULL,20518,20516,2.30649995803833,2.11121416091918945312e+00,2,0,NULL);
INSERT INTO "log" VALUES(38,3,0,1772611504000,20516,3,8000,3,0,1.0,2,0,NULL,20517,20516,6.59797549247741699218e-01,7.38007402420043945312e+00,4,1,NULL);
INSERT INTO "log" VALUES(39,14,0,1772611512000,20516,1,8000,1,0,1.0,1,0,1772611572000,NULL,20516,7.75083899497985839843e-01,7.39450216293335,2,0,NULL);
INSERT INTO "log" VALUES(40,16,0,1772611520000,20516,3,8000,1,0,1.0,2,0,NULL,20518,20516,2.30649995803833,2.11121416091918945312e+00,2,0,NULL);
INSERT INTO "log" VALUES(41,14,0,1772611528000,20516,3,8000,1,0,1.0,1,1,1772612128000,NULL,20516,8.28164696693420410156e-01,7.38233613967895507812e+00,3,0,NULL);
INSERT INTO "log" VALUES(42,9,0,1772611536000,20516,3,8000,1,0,1.0,2,0,NULL,20517,20516,8.81032168865203857421e-01,7.370182037353515625e+00,4,0,NULL);
INSERT INTO "log" VALUES(43,14,0,1772611544000,20516,3,8000,1,0,1.0,2,0,NULL,20517,20516,8.81032168865203857421e-01,7.370182037353515625e+00,4,0,NULL);
INSERT INTO "log" VALUES(44,8,0,1772784352000,20518,1,8000,2,2,9.09493254849035426268e-01,3,0,1772784952000,NULL,20518,6.07701659202575683593e-01,7.39223766326904296875e+00,3,1,NULL);
INSERT INTO "log" VALUES(45,12,0,1772784360000,20518,3,8000,2,2,9.09493254849035426268e-01,2,0,NULL,20529,20518,1.09710569381713867191e+01,2.10433125495910644531e+00,3,0,NULL);
INSERT INTO "log" VALUES(46,14,0,1772784368000,20518,3,8000,2,1,8.34786418166983512634e-01,2,0,NULL,20522,20518,3.86611080169677734375e+00,7.35804033279418945312e+00,5,0,NULL);
INSERT INTO "log" VALUES(47,9,0,1772784376000,20518,3,8000,2,1,8.34786418166983512634e-01,2,0,NULL,20521,20518,3.86611080169677734375e+00,7.35804033279418945312e+00,5,0,NULL);
INSERT INTO "log" VALUES(48,17,0,1772784384000,20518,3,8000,0,0,NULL,2,0,NULL,20520,20518,2.30649995803833,2.11810398101806640625e+00,1,0,NULL);
INSERT INTO "log" VALUES(49,10,0,1772784392000,20518,3,8000,2,2,7.13253039006332190119e-01,2,0,NULL,20521,20518,2.63439226150512695312e+00,6.39094114303588867187e+00,3,0,'hard');
INSERT INTO "log" VALUES(50,11,0,1772784400000,20518,3,8000,2,2,9.09493254849035426268e-01,2,0,NULL,20529,20518,1.09710569381713867191e+01,2.10433125495910644531e+00,3,0,NULL);
INSERT INTO "log" VALUES(51,16,0,1772784408000,20518,3,8000,2,2,9.09493254849035426268e-01,2,0,NULL,20530,20518,1.09710569381713867191e+01,2.10433125495910644531e+00,3,0,NULL);
INSERT INTO "log" VALUES(52,3,0,1772784416000,20518,3,8000,2,1,8.08422761872151229844e-01,2,0,NULL,20521,20518,3.40184164047241210937e+00,7.36792230606079101562e+00,5,1,NULL);
INSERT INTO "log" VALUES(53,8,0,1772784424000,20518,3,8000,3,0,1.0,2,0,NULL,20519,20518,6.59797549247741699218e-01,7.38007402420043945312e+00,4,1,NULL);
INSERT INTO "log" VALUES(54,10,1,1772957224000,20520,1,0,2,3,9.17789860098241483399e-01,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "log" VALUES(55,3,2,1772957224000,20520,NULL,0,0,0,NULL,0,0,NULL,NULL,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "log" VALUES(56,18,0,1773043208000,20521,3,8000,0,0,NULL,1,1,1773043808000,NULL,20521,2.30649995803833,2.11810398101806640625e+00,1,0,NULL);
CREATE TABLE media (
	name TEXT NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_media PRIMARY KEY (name)
);
INSERT INTO "media" VALUES('p.png',X'70696374757265');
CREATE TABLE milestones (
	milestone TEXT NOT NULL, 
	name TEXT NOT NULL, 
	at INTEGER NOT NULL, 
	CONSTRAINT pk_milestones PRIMARY KEY (milestone, name)
);
INSERT INTO "milestones" VALUES('lesson opened','neighbours',1773993600000);
INSERT INTO "milestones" VALUES('lesson done','neighbours',1773993600000);
INSERT INTO "milestones" VALUES('lesson opened','distances',1773993600000);
CREATE TABLE mock_papers (
	id INTEGER NOT NULL, 
	guid TEXT NOT NULL, 
	state TEXT NOT NULL, 
	topics JSON NOT NULL, 
	decks JSON NOT NULL, 
	minutes INTEGER NOT NULL, 
	seed INTEGER, 
	by_hand BOOLEAN NOT NULL, 
	at INTEGER NOT NULL, 
	day INTEGER NOT NULL, 
	elapsed INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	sitting TEXT NOT NULL, 
	CONSTRAINT pk_mock_papers PRIMARY KEY (id), 
	CONSTRAINT uq_mock_papers_guid UNIQUE (guid)
);
CREATE TABLE mock_questions (
	paper_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	card_id INTEGER NOT NULL, 
	topic TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	givens JSON NOT NULL, 
	marks INTEGER NOT NULL, 
	typed JSON NOT NULL, 
	reached BOOLEAN NOT NULL, 
	flagged BOOLEAN NOT NULL, 
	duration INTEGER NOT NULL, 
	earned FLOAT, 
	CONSTRAINT pk_mock_questions PRIMARY KEY (paper_id, position), 
	CONSTRAINT fk_mock_questions_card_id FOREIGN KEY(card_id) REFERENCES cards (id), 
	CONSTRAINT fk_mock_questions_paper_id FOREIGN KEY(paper_id) REFERENCES mock_papers (id) ON DELETE CASCADE
);
CREATE TABLE notes (
	id INTEGER NOT NULL, 
	guid TEXT NOT NULL, 
	front TEXT NOT NULL, 
	back TEXT NOT NULL, 
	type TEXT NOT NULL, 
	tags TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	source TEXT NOT NULL, 
	modified_at INTEGER NOT NULL, 
	imported JSON, 
	deleted BOOLEAN DEFAULT '0' NOT NULL, retired BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_notes PRIMARY KEY (id), 
	CONSTRAINT uq_notes_guid UNIQUE (guid)
);
INSERT INTO "notes" VALUES(1,'classification-predicts','What kind of output does a classification model predict?','My own words.','basic','','','studyknn',1772957224000,'{"front": "What kind of output does a classification model predict?", "back": "One of a fixed set of class labels, such as spam or not spam.", "type": "basic", "tags": "", "kind": ""}',0,0);
INSERT INTO "notes" VALUES(2,'regression-predicts','What kind of output does a regression model predict?','A continuous quantity, such as a price or a temperature.','basic','','','studyknn',1772438400000,NULL,1,0);
INSERT INTO "notes" VALUES(3,'regression-learns','What does a regression model learn from its training data?','A function from one or more independent variables x to a dependent variable y.
It may be a straight line, but it need not be.','basic','','','studyknn',1772438400000,NULL,0,0);
INSERT INTO "notes" VALUES(4,'boundary-or-function','On a plot of the data, what does a classifier look for, and what does a regression look for?','A classifier looks for the boundary between the classes.
A regression looks for the line or curve that the values follow.','basic','','','studyknn',1772438400000,NULL,0,0);
INSERT INTO "notes" VALUES(5,'classification-regression-overlap','How can a classifier''s output look continuous, and a regression''s look discrete?','A classifier may give the probability of each label.
A regression may predict a whole-number quantity, such as a count.','basic','','','studyknn',1772438400000,NULL,0,0);
INSERT INTO "notes" VALUES(6,'classification-regression-scores','Name one usual measure of quality for classification, and one for regression.','Classification: accuracy.
Regression: root mean squared error (RMSE).','basic','','','studyknn',1773043200000,NULL,1,1);
INSERT INTO "notes" VALUES(7,'knn-idea','What is the idea behind k-nearest neighbours (KNN)?','Predict for a new point from the k training points that are closest to it.','basic','','','studyknn',1772438400000,NULL,0,0);
INSERT INTO "notes" VALUES(8,'knn-both-tasks','True or false: KNN can do both classification and regression.','True. The neighbours vote on a label, or their targets are averaged.','basic','','','studyknn',1772438400000,NULL,0,0);
INSERT INTO "notes" VALUES(9,'euclidean-formula','What is the formula for the Euclidean distance between points a and b?','√( Σ (aᵢ − bᵢ)² ), the length of the straight line between them.
From (1, 2) to (4, 6) it is √(3² + 4²) = 5.','basic','','','studyknn',1772438400000,NULL,0,0);
INSERT INTO "notes" VALUES(10,'skill-euclidean','Work out the Euclidean distance between two points.','Subtract coordinate by coordinate, square, add, and take the square root.','skill','','euclidean','studyknn',1772438400000,NULL,0,0);
INSERT INTO "notes" VALUES(11,'15b2b8c2a001b','See ![](p.png)','é','basic','','','own.md',1772438400000,NULL,0,0);
INSERT INTO "notes" VALUES(12,'15b2b8c2a001c','{{c1::a}} and {{c2::b}}','','cloze','','','own.md',1772438400000,NULL,0,0);
INSERT INTO "notes" VALUES(13,'15b2b8c2a001d','one','two','reversed','x','','own.md',1772438400000,NULL,0,0);
INSERT INTO "notes" VALUES(14,'15b2b8c2a001e','t','u','typed','','','own.md',1772438400000,NULL,0,0);
INSERT INTO "notes" VALUES(15,'15b2b8c2a001f','{{a}}?','a = 1..9
answer = a','skill','','formula','own.md',1772438400000,NULL,0,0);
INSERT INTO "notes" VALUES(16,'c6eccb43aac910','el pan','bread','basic','es food','','words.md',1773043200000,NULL,0,0);
INSERT INTO "notes" VALUES(17,'c6eccb43aac911','la piña','pineapple, or "pine cone"','basic','es food','','words.md',1773043201000,'{"front": "la pi\u00f1a", "back": "pineapple", "type": "basic", "tags": "es food", "kind": ""}',0,0);
INSERT INTO "notes" VALUES(18,'c6eccb43aac912','el queso','cheese','basic','es food','','words.md',1773043200000,NULL,0,0);
INSERT INTO "notes" VALUES(19,'c6eccb43aac913','la leche','milk','basic','es food','','words.md',1773043200000,NULL,0,0);
INSERT INTO "notes" VALUES(20,'c6eccb43aac914','el huevo','egg','basic','es food','','words.md',1773043200000,NULL,0,0);
INSERT INTO "notes" VALUES(21,'c6eccb43aac915','la sal','salt','basic','es food','','words.md',1773043200000,NULL,0,0);
INSERT INTO "notes" VALUES(22,'c6eccb43aac916','el arroz','rice','basic','es food','','words.md',1773043200000,NULL,0,0);
INSERT INTO "notes" VALUES(23,'c6eccb43aac917','la miel','honey','basic','es food','','words.md',1773043200000,NULL,1,0);
CREATE TABLE searchable (
	note_id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	tags TEXT NOT NULL, 
	CONSTRAINT pk_searchable PRIMARY KEY (note_id), 
	CONSTRAINT fk_searchable_note_id FOREIGN KEY(note_id) REFERENCES notes (id)
);
INSERT INTO "searchable" VALUES(1,'what kind of output does a classification model predict?
my own words.','');
INSERT INTO "searchable" VALUES(2,'what kind of output does a regression model predict?
a continuous quantity, such as a price or a temperature.','');
INSERT INTO "searchable" VALUES(3,'what does a regression model learn from its training data?
a function from one or more independent variables x to a dependent variable y. it may be a straight line, but it need not be.','');
INSERT INTO "searchable" VALUES(4,'on a plot of the data, what does a classifier look for, and what does a regression look for?
a classifier looks for the boundary between the classes. a regression looks for the line or curve that the values follow.','');
INSERT INTO "searchable" VALUES(5,'how can a classifier''s output look continuous, and a regression''s look discrete?
a classifier may give the probability of each label. a regression may predict a whole-number quantity, such as a count.','');
INSERT INTO "searchable" VALUES(6,'name one usual measure of quality for classification, and one for regression.
classification: accuracy. regression: root mean squared error (rmse).','');
INSERT INTO "searchable" VALUES(7,'what is the idea behind k-nearest neighbours (knn)?
predict for a new point from the k training points that are closest to it.','');
INSERT INTO "searchable" VALUES(8,'true or false: knn can do both classification and regression.
true. the neighbours vote on a label, or their targets are averaged.','');
INSERT INTO "searchable" VALUES(9,'what is the formula for the euclidean distance between points a and b?
√( σ (ai − bi)2 ), the length of the straight line between them. from (1, 2) to (4, 6) it is √(32 + 42) = 5.','');
INSERT INTO "searchable" VALUES(10,'work out the euclidean distance between two points.
subtract coordinate by coordinate, square, add, and take the square root.','');
INSERT INTO "searchable" VALUES(11,'see ![](p.png)
é','');
INSERT INTO "searchable" VALUES(12,'{{c1::a}} and {{c2::b}}
','');
INSERT INTO "searchable" VALUES(13,'one
two',' x ');
INSERT INTO "searchable" VALUES(14,'t
u','');
INSERT INTO "searchable" VALUES(15,'{{a}}?
a = 1..9 answer = a','');
INSERT INTO "searchable" VALUES(16,'el pan
bread',' es food ');
INSERT INTO "searchable" VALUES(17,'la piña
pineapple, or "pine cone"',' es food ');
INSERT INTO "searchable" VALUES(18,'el queso
cheese',' es food ');
INSERT INTO "searchable" VALUES(19,'la leche
milk',' es food ');
INSERT INTO "searchable" VALUES(20,'el huevo
egg',' es food ');
INSERT INTO "searchable" VALUES(21,'la sal
salt',' es food ');
INSERT INTO "searchable" VALUES(22,'el arroz
rice',' es food ');
INSERT INTO "searchable" VALUES(23,'la miel
honey',' es food ');
CREATE TABLE settings (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_settings PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('bundled_decks','3120884687');
INSERT INTO "settings" VALUES('new_per_day','7');
INSERT INTO "settings" VALUES('bundled_release','0.1.0');
CREATE INDEX skills_by_kind ON notes (kind) WHERE kind > '';
CREATE INDEX cards_in_queue_order ON cards (state, due_day, position);
CREATE INDEX log_by_card ON log (card_id);
CREATE INDEX practice_misses ON log (card_id) WHERE event = 1 AND rating = 1;
CREATE INDEX attempt_levels ON attempts (log_id, level);
COMMIT;
