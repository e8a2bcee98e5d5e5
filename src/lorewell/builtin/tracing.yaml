# What the names of common libraries mean for a value that is followed through code. Each entry is a regular expression.
# A language has those under `all` as well as its own. A call is named with dots, even in Rust, and as `a.b().c` in a
# chain. A name is also tried with its import, its declared type or the call that made it in place of its first part.
# A list's entries are joined with `|`, so a flag is written `(?i:...)`. In `(?x:...)`, a space is written `[ ]`.
#
# request                An expression that gives a request's input.
# not_request            A part of such input that the server has set.
# handlers               The header of a closure that handles a request.
# routers                A method that takes a path and a closure, to which it passes the request and the response.
# responses              A call on a function's second parameter which shows that the first is a request.
# listeners              A call that passes a caller's message to a closure.
# routes                 The header of a function whose parameters a framework fills from the request...
# not_input_parameters   ...but for these.
# input_parameters       A parameter that is filled from the request, in any function.
# constrained_parameters A parameter that the framework lets hold no free text.
# constrained_fields     A schema's entry for such a field. Its one group is the field's name.
# number_types           A type that holds no free text, such as a number, a date or a UUID.
# numbers                A call with its arguments that turns text into such a type.
# harmless               A call with its arguments, or a member, whose result nobody can choose, such as a length.
# accessors              A method that takes one part of a value, as a field does.
# parts                  A call that gives a piece too small to vouch for the whole, such as a suffix.
# views                  A member that does vouch for the whole, such as a parsed URL's host.
# normalisers            A call that resolves `..` in a path. In a condition, its result is written `resolved($)`.
# carriers               A call whose result holds its arguments.
# conversions            A call with its arguments that leaves a value what it was, in another type or trimmed.
# joins                  A carrier that puts its arguments after what it is called on.
# formats                A call that fills a template.
# writes                 Such a call that adds the text to its first argument.
# appends                A method that adds its argument to what it is called on.
# fills                  A call that writes what it reads into an argument.
# fallbacks              A call that may return its last argument.
# maps                   A method that passes what it is called on to a closure...
# transforms             ...and one that returns what the closure does.
# exits                  A call that does not return.
# validators             A call that is taken to refuse a bad argument.
# allow_lists            A condition, with `$` for the value, that only known good values meet.

all:
  carriers:
    # Escaping or rendering for one purpose leaves a text unsafe for others.
    - '(?i:(?:^|\.)(?:html\.escape(?:string)?|escape_?html4?|html_?escape)$)'
    - '(?i:(?:^|\.)(?:markdown|markdown_to_html|markdown\.tohtml|blackfriday\.run)$)'
    - '(?i:(?:^|\.)(?:to_bson|to_document)$)'
  numbers:
    - '\.(?:sub|replace|replaceAll)\((?:/|")\[\^[\\\w-]+ ?-?\]' # only listed characters are kept
    - '(?i:uuid|objectid)\w*(?:\.\w+)?\([^()]*\)$'
  harmless:
    - '^\.(?:length|size|Size|content_length|ContentLength)$'
    - '(?:^|\.)(?:len|size|length|count|indexOf|hexdigest)\([^()]*\)$'
    - '(?:^|\.)(?:isoformat|strftime|toISOString|getTime|timestamp)\([^()]*\)$'
  parts:
    - '(?:^|\.)(?:splitext|extname|Ext|extension|getExtension|getFilenameExtension)\([^()]*\)$'
    - '(?:^|\.)(?:getScheme|scheme|getProtocol)\([^()]*\)$'
  views:
    - '(?i:^\.(?:get)?_?(?:host|hostname|netloc|origin|authority|parents?|href|canonical\w+|absolute\w+)(?:\(\))?$)'
  normalisers:
    - '(?:realpath\w*|abspath|normpath|normalize|canonicalize|absolutize|clean)\('
    - '(?:EvalSymlinks|filepath\.(?:Abs|Rel)|Clean)\(' # Go
    - '(?:getCanonical\w+|toRealPath)\(' # Java
  validators:
    # Names that promise a check.
    - '(?i:(?:^|\.)_?(?:validat|assert_?(?:safe|valid|allowed|public|inside|within))\w*$)'
    - |-
      (?ix:
        (?:^|\.) _? (?:check|verify|ensure|require|assert|guard) \w*
        (?:url|uri|host|path|name|safe|allowed|inside|within|public|ident|target) \w* $
      )
    # Parsers that fail on free text.
    - '(?:^|\.)(?:ip_address|IPv4Address|ParseAddr|UUID|strptime|fromisoformat|parse<[iuf]\w+>|parse_str)$'
    - '^(?:int|float)$'
    - '^(?:strconv\.(?:Atoi|Parse\w+)|uuid\.Parse|time\.Parse)$'
    - '^(?:UUID\.fromString|(?:Integer|Long|Double|LocalDate)\.parse\w*)$'
  allow_lists:
    # A condition that is known to be false starts with `not `. Whatever is fixed is written in capitals.
    # It is in a collection, unless that is named as a list of what is refused or already seen.
    - |-
      (?x:
        ^ (?!not[ ])
        (?! [^$]* (?i:block|deny|denied|forbid|black|banned|reserved|seen|cache|visited) )
        (?! .* \bin[ ] (?i:\w*(?:block|deny|denied|forbid|black|banned|reserved|seen|cache|visited)) )
        (?: [^"]* \$ [^"]* [ ]in[ ]
          | [^$]* \. (?: includes | has | contains | containsKey | contains_key | indexOf | hasOwn | hasOwnProperty
                       | Contains | ContainsFunc | some | any | anyMatch
                     )
            \( [^"]* \$ [^",]* \) (?: [ ] >=? [ ] -?[01] )? $
        )
      )
    # It is a key of a table.
    - '^(?!not )(?:[A-Z][A-Z_0-9]+|[\w.]*(?i:allow|valid|permit|known|safe|trust|white)\w*)\.get\([^"]*\$'
    - '^(?!not )(?![\w.]*(?i:block|deny|denied|forbid|black|banned|reserved|seen|cache|visited))[\w.]+\[[^"]*\$'
    # It equals something fixed. Its type or its length doing so says nothing.
    - '^(?!not )(?!.*(?:typeof|\b(?:len|type|[cC]ount)\(|\.(?:length|size)\b))[^"]*\$[^"]* == (?:"[^"]|[A-Z])'
    - '^(?!not )(?:"[^"]+"|[A-Z][A-Z_]+)\.equals\w*\(\$'
    - '^(?!not )\$[^"]*\.equals\w*\((?:"[^"]|[A-Z])'
    # It matches a pattern, or has no character outside a set.
    - '^(?!not ).*\b(?:fullmatch|match|test|exec|Match|MatchString|is_match|matches!?)\(.*\$'
    - '^(?!not ).*\.matcher\(.*\$.*\)\.matches\('
    - '^not .*\[\^.*\$'
    # All of its characters are of one kind. Being ASCII is not enough.
    - |-
      (?x:
        ^ (?!not[ ]) (?! .* (?: is_(?:ascii|control)\(\) | \.(?:any|some)\( ) )
        \$ .* \.
        (?: match | matches | all | every | allMatch
          | isalnum | isalpha | isdigit | isdecimal | isnumeric | isidentifier
          | is_ (?:ascii_)? (?:alpha\w*|digit|hexdigit)
        ) \(
      )
    - '^(?!not )all\(.*\$'
    # It is a number.
    - '^(?!not )[\w.]*is(?:Integer|Finite|SafeInteger)\(.*\$'
    - '^not [\w.]*isNaN\((?:Number\()?\$'
    # A function approves it, by its name. One that approves a file's type or size leaves the rest of its name free.
    - |-
      (?x:
        ^ (?!not[ ]) (?:[\w.]*\.)?
        (?! (?i: _? (?:is_?)? (?:allowed|valid) _? (?:file\b|ext|type|mime|size) ) )
        \w*
        (?i: (?<!in)valid | (?<!dis)allow | (?<!un)safe | permitted | (?<!un)trusted | whitelist
           | is_? (?:ip|uuid|int|alpha|numeric|public|local_?(?:url|path))
           | ip_?(?:v4)?address | parse_?(?:ip|addr)
        )
        \w* \( .* \$
      )

python:
  request:
    # The request object of any framework.
    - |-
      (?x:
        (?: (?:^|\.)(?:request|req) | ^(?:web\.|Http)Request ) \.
        (?: args | GET | query | query_params | query_string | params | get_param\w* | values
          | path | full_path | url | rel_url | path_params | match_info | matchdict | view_args
          | form | forms | POST | post | files | FILES | multipart
          | json | get_json | json_body | data | get_data | media | get_media | body | stream | text | read
          | headers | get_header | META | cookies | COOKIES | referrer | host | get_host
        ) \b
      )
    - '^Request\.(?:query_params|path_params|json|form|body|cookies)\b' # Starlette, FastAPI
    - '^self\.get_(?:query_|body_)?arguments?\(' # Tornado
    - 'RequestParser\(\)\.parse_args\(' # Flask-RESTful
    - '^self\.kwargs\b|\.(?:cleaned|validated)_data\b' # Django and its REST framework
    - '^self\.rfile\b' # http.server
    - '^form\.\w+\.data$' # WTForms
    - '^(?:websocket|ws)\.receive\w*\('
    - '^event(?:\[|\.get\()"(?:body|queryStringParameters|pathParameters|headers)"' # AWS Lambda
  routes:
    # Flask and FastAPI.
    - '(?m:^@[\w.]+\.(?:route|get|post|put|patch|delete|api_route|websocket)\(\s*(?:path=)?["''](?:/|["'']))'
    - '(?m:^@(?:api_view\b|cherrypy\.expose))' # Django's REST framework, CherryPy
    - '(?m:^@(?:route|get|post|put|patch|delete)\(\s*["'']/)' # Bottle, Litestar
    - '\bdef on_(?:get|post|put|patch|delete)\w*\(self, req\b' # Falcon
    # Django's views, as functions and as methods.
    - '\bdef (?!_)\w+\(\s*request(?:: HttpRequest)?\s*,'
    - '\bdef (?:get|post|put|patch|delete|retrieve|update|destroy)\(\s*self,\s*request(?:: \w*Request)?\s*,'
  not_input_parameters:
    - '^(?:request|req|resp|response|db|session|conn|user|current_user|background_tasks|websocket|call_next)\b'
    - '\b(?:Depends|Security)\(' # FastAPI's dependencies
    - ':\s*(?:\w*(?:Request|Response|Session|Dep|Connection)|CurrentUser|BackgroundTasks)\s*$'
  number_types:
    - |-
      (?x:
        ^ (?: Optional\[ | Annotated\[ | [lL]ist\[ )?
        (?: int | float | bool | Decimal | PositiveInt | date | datetime
          | (?:uuid\.)?UUID4? | IPv\w+Address | Literal\[.* | \w+Enum
        )
        (?:\W|$)
      )
    - '\b(?:pattern|regex)='
  constrained_parameters:
    - '\b(?:pattern|regex)='
  constrained_fields:
    - 'add_argument\(\s*["''](\w+)[^\n]*\b(?:choices=|type=(?:int|float))' # Flask-RESTful
    # Django's forms, and WTForms.
    - |-
      (?x:
        \b (\w+) [ ]=[ ] (?:\w+\.)?
        (?:Choice|TypedChoice|Select|Integer|Float|Decimal|Boolean|Date|DateTime|UUID|Slug|Regex) Field \(
      )
  harmless:
    - '^\.value$' # of an enum's member
  numbers:
    - '^(?:int|float|bool|abs|round|ord|(?:decimal\.)?Decimal|isinstance|type)\('
    - '\btype=(?:int|float)\b'
    - '\.(?:fromisoformat|strptime)\('
  accessors:
    - '\.(?:get|getlist|getone|pop|json|get_json|form|post|body|getenv)$'
  carriers:
    - '^(?:\[\]|str|bytes|list|tuple|set|sorted|reversed|enumerate|zip|iter|next|repr|min|max)$'
    # Paths.
    - '(?:^|\.)(?:join|abspath|realpath|normpath|expanduser|dirname|splitext)$'
    - '(?:^|\.)(?:Path|PurePath|PurePosixPath|joinpath|with_name|with_suffix)$'
    # Addresses.
    - '(?:^|\.)(?:urlparse|urlsplit|urljoin|urlunparse|unquote|unquote_plus|parse_qs|parse_qsl)$'
    - '(?:^|\.)(?:URL|Request|gethostbyname|getaddrinfo)$'
    # Decoding, parsing and editing.
    - '(?:^|\.)(?:\w*b64decode|unhexlify|fromhex|unescape|decompress|BytesIO|StringIO|dedent|replace|text|compile)$'
    - '\b(?:json\.loads?|yaml\.safe_load|re\.sub|shlex\.split|zipfile\.ZipFile|tarfile\.open)$'
  conversions:
    - '(?:^|\.)(?:str|bytes|encode|decode|strip|lower)\('
  normalisers:
    - '\.resolve\('
  joins:
    - '\.(?:joinpath|with_name|replace)$'
  formats:
    - '\.(?:format|format_map|substitute|safe_substitute)$'
  appends:
    - '\.(?:append|extend)$|StringIO\(\)\.write$'
  fallbacks:
    - '\b(?:getenv|get|environ\.setdefault)$'
  exits:
    - '(?:^|\.)(?:abort|exit)$'

typescript:
  request:
    # The request object of any framework.
    - |-
      (?x:
        (?:^|\.) (?:req|request|ctx|context) \.
        (?: query | queries | querystring | qs | params? | url | originalUrl | nextUrl | path
          | body | payload | files? | json | text | formData | parseBody | on
          | headers? | get | cookies | hostname
          | input | only | all | valid
        ) \b
      )
    - '^(?:express\.)?(?:Next|NextApi|Fastify)?Request\.(?:query|body|params|headers|cookies|nextUrl)\b'
    - '^\{\}\.request\.' # taken out of a parameter's object
    - '\.getRequest(?:<\w+>)?\(\)\.(?:headers|query|body|params|cookies)\b' # NestJS
    - '\.(?:queryStringParameters|pathParameters)\b|^event\.(?:body|headers)\b' # AWS Lambda
    - '^(?:formData|FormData)\.get'
    # A browser's address.
    - '^(?:window\.|document\.)?location\.(?:search|hash|href)\b'
    - '^document\.(?:URL|referrer|documentURI)\b'
    # Angular's router.
    - '\.(?:queryParamMap|paramMap|queryParams)\b'
    - '\.snapshot\.(?:query)?[pP]aram'
    # React's, Vue's, Next's and Nuxt's.
    - '(?:^|\.)(?:useSearchParams|useParams|useLocation|getQuery|readBody|getRouterParam)\('
    - '(?:^|\.)(?:router|route|useRouter\(\)|useRoute\(\))\.(?:query|params)\b'
    - '^(?:props\.)?searchParams(?:\.|\[)'
  not_request:
    - '\.files?(?:\[\w*\])?\.(?:path|filepath|filename|destination|tempFilePath)$' # where an upload was stored
    - '\.(?:req|request|ctx)\.user\b'
  handlers:
    - '^[^{]*\b(?:req|request|ctx)\b'
  routers:
    - '^(?:get|post|put|patch|delete|all|use)$'
  constrained_fields:
    # Zod, Valibot, Joi, Yup and TypeBox.
    - |-
      (?x:
        \b (\w+) :[ ] (?:z|v|Joi|yup|t|Type) \. (?:coerce\.)?
        (?i: enum | nativeEnum | picklist | literal | number | numeric | integer | int | boolean | date | uuid
           | string\(\) [^\n,]*? \. (?:regex|pattern|uuid|valid|oneOf|alphanum)
        ) \(
      )
    - '\b(\w+): \{[^{}]{0,80}(?:\benum:|\bpattern:|type: ["''](?:integer|number))' # JSON Schema
    # The decorators of class-validator.
    - |-
      (?x:
        @ (?:IsIn|IsEnum|IsInt|IsUUID|Matches|IsAlphanumeric) \( [^\n]*? \) \s+
        (?: @\S+ (?:[ \t]+[^@\s]\S*)* \s+ )*  # further decorators, which can be split in only one way
        (?:readonly[ ])? (\w+)
      )
  listeners:
    - '(?i:^(?:socket|sock|ws|peer|client|conn)\.on$)'
  responses:
    - '\.(?:writeHead|status|sendStatus|sendFile|send|redirect|render)\('
  routes:
    - '\((?:_\w*|parent|root)(?:: \w+)?, (?:args\b|\{)' # a GraphQL resolver
    - '^(?:async )?\(\{.*\binput\b.*\}\) =>' # a tRPC procedure
    # A handler that takes its request apart: ({ body }, res).
    - '\(\{\s*(?:\w+,\s*)*(?:body|query|params)\b.*\}(?:: \w+)?, (?!\{)\w+(?:: \w+)?(?:, next)?\)'
    # Next, Remix and SvelteKit, which know a handler by its name.
    - |-
      (?x:
        \b (?: function[ ] (?:GET|POST|PUT|PATCH|DELETE|loader|action|getServerSideProps)
             | (?:GET|POST|PUT|PATCH|DELETE|loader|action|getServerSideProps) [ ]=[ ] (?:async[ ])?
           )
        \( \s* (?: \w+ (?::[ ]\w+)? , \s* )? \{
      )
  not_input_parameters:
    - '^(?:_|_?parent|_?root|info|_?req|_?request|res|response|reply|next|user|session|locals|context|ctx|fetch)\b'
  input_parameters:
    - '^@(?:Query|Param|Body|Headers|UploadedFiles?|Args)\((?!.*Parse(?:Int|UUID|Enum|Bool|Float)Pipe)' # NestJS
  number_types:
    - '^(?:number|boolean|bigint|Date)(?:\[\])?$'
  numbers:
    - '^(?:Number(?:\.\w+)?|Math\.(?:min|max|floor|ceil|round|abs)|parseInt|parseFloat|Boolean|BigInt|Date(?:\.\w+)?)\('
  accessors:
    - '\.(?:get|getAll|header|query|param|json|formData)$'
  carriers:
    - '^(?:\[\]|String|URL|URLSearchParams|Request|atob|unescape|decodeURI|decodeURIComponent|structuredClone)$'
    - '(?:^|\.)(?:join|resolve|normalize|realpath|realpathSync|relative|dirname|extname)$'
    - '(?:^|\.)(?:concat|replace|replaceAll|lookup)$'
    - 'TextEncoder\(\)\.encode$'
    - '\b(?:JSON|url|qs|querystring)\.parse$'
    - '\b(?:Buffer\.(?:from|concat)|Array\.from|Object\.(?:keys|values|entries|assign|fromEntries))$'
    - '\bmarked(?:\.parse)?$'
  conversions:
    - '(?:^|\.)(?:String|toString|trim|toLowerCase|encode|from)\('
  normalisers:
    - '\b(?:resolve|join|relative)\('
  joins:
    - '\.(?:concat|replace|replaceAll)$'
  formats:
    - '\butil\.format$'
    - '(?:^|\.)sprintf$'
  appends:
    - '(?<!router)(?<!history)\.push$' # a router's push goes to a page
  maps:
    - '^(?:map|flatMap|forEach|filter|then|on|subscribe|reduce|some|every)$'
  transforms:
    - '^(?:map|flatMap|then)$'
  exits:
    - '^(?:process\.exit|ctx\.throw|notFound)$'

go:
  request:
    # The request of net/http.
    - |-
      (?x:
        (?: ^(?:r|req|request|http\.Request) | \.Request(?:\(\))? ) \.
        (?: URL | RequestURI | PathValue | Body
          | Form | PostForm | FormValue | PostFormValue | FormFile | MultipartForm | MultipartReader
          | Header | Host | Cookies? | Referer | UserAgent | BasicAuth
        ) \b
      )
    # Methods that only a request has, whatever it is called.
    - '\.(?:URLParam\w*|DefaultQuery|QueryParam|QueryArgs|(?:Query|Path|Header|Body)Parameter)\('
    - '\.(?:(?:Post)?FormValue|PostValue|PostArgs|PostBody)\('
    # The context of Gin, Echo, Fiber and their like, but not the standard library's.
    - |-
      (?x:
        ^ (?: c | (?!context\.) \w+ \. (?:Context|Ctx|RequestContext) ) \.
        (?: Params? | Query\w* | GetQuery\w* | GetHeader | Cookies?
          | PostForm\w* | DefaultPostForm | GetPostForm\w* | FormFile | FormParams | MultipartForm
          | Body | BodyParser | GetRawData | ReadJSON | (?:Should|Must)?Bind\w*
        ) \(
      )
    - '^fiber\.Ctx\.Get\('
    - '^\w*pb\.\w+Request\.' # gRPC
    - '\.Ctx\.Input\.(?:Param|Query|RequestBody)\b' # Beego
    - '\bmux\.Vars\('
    - '^httprouter\.Params\.ByName\('
  handlers:
    - 'http\.Request\b|gin\.Context\b|echo\.Context\b|fiber\.Ctx\b'
  number_types:
    - '^(?:\*|\[\])?(?:u?int(?:8|16|32|64)?|float(?:32|64)|bool|error|uuid\.UUID|time\.(?:Time|Duration))$'
  numbers:
    - '^(?:strconv\.(?:Atoi|Parse(?:Int|Uint|Float))|u?int(?:8|16|32|64)?)\('
    - '\.(?:Params|Query)Int\('
  harmless:
    - '^(?:strconv\.(?:Itoa|Format\w+|ParseBool)|time\.\w+|cap)\('
  accessors:
    - '\.(?:Get|Query|Peek)$'
  carriers:
    - '^(?:\[\]|string|append|min|max)$'
    - '^(?:strings|bytes)\.(?:Join|To\w+|Trim\w*|Replace\w*|Split\w*|Fields|Cut\w*|New\w+|Title)$'
    - '^(?:file)?path\.(?:Join|Clean|Abs|Dir|Ext|FromSlash|ToSlash|EvalSymlinks|Rel)$'
    - '^url\.(?:Parse\w*|\w+Unescape|JoinPath)$'
    - '^(?:io|ioutil)\.(?:ReadAll|LimitReader|NopCloser)$'
    - '^(?:fmt\.Sprint(?:ln)?|http\.MaxBytesReader|net\.(?:JoinHostPort|SplitHostPort|Lookup\w+)|html\.UnescapeString)$'
    - '\.(?:New(?:Decoder|Reader|Scanner|Buffer\w*)|DecodeString)$|^regexp\.(?:Must)?Compile$'
  conversions:
    - '(?:^|\.)(?:string|String|TrimSpace|ToLower)\('
  formats:
    - '\.(?:Sprintf|Fprintf|Appendf)$'
    - '^(?:c|gin\.Context)\.String$'
  normalisers:
    - 'path\.Join\('
  constrained_fields:
    # A struct's tag for the validator.
    - '\b(\w+)\s+string\s+`[^`]*(?:binding|validate):"[^"]*\b(?:oneof|uuid|alpha|numeric|hostname|ip\b)'
  writes:
    - '\.Fprintf$'
  appends:
    - '\.WriteString$'
  fills:
    - '\.(?:Decode|Unmarshal|DecodeJSON|ReadJSON|ReadEntity|BodyParser|QueryParser|(?:Should|Must)?Bind\w*)$'
  exits:
    - '^(?:panic|os\.Exit|log\.(?:Fatal|Panic)\w*)$'

java:
  request:
    # A servlet's request, or Spring's.
    - |-
      (?x:
        ^ (?: req | request | \w*(?:Servlet|Web|Server)Request ) \.
        (?: getParameter\w* | getQueryString | getPathInfo | getRequestUR[IL] | getHeaders? | getCookies
          | getInputStream | getReader | getParts?
          | queryParams? | pathVariable | params | body
        ) \(
      )
    # Methods that only a request has, whatever it is called.
    - '\.get(?:Request|Query|Path)?Parameter(?:s|Map|Values)?\([^,]*\)'
    - '\.(?:(?:query|path|form)Params?|queryString|getFirstHeader)\([^,]*\)'
    - '^PageParameters\.get\(' # Wicket
    - '\bPart\.get(?:InputStream|SubmittedFileName)\(' # an upload
    # Javalin and Vert.x.
    - '^(?:ctx|Context|RoutingContext)\.(?:queryParam|pathParam|formParam|header|body\w*|uploadedFile|cookie)\('
    - '\.request\(\)\.get(?:Param|Header)\('
    - '^(?:exchange|HttpExchange)\.getRequest(?:URI|Body|Headers)\(' # the JDK's own server
  handlers:
    - '\b(?:req|request|ctx)\b'
  routes:
    - '@(?:Get|Post|Put|Patch|Delete|Request)Mapping\b' # Spring
    - '@(?:GET|POST|PUT|PATCH|DELETE)\b' # JAX-RS
    - '@(?:Get|Post|Put|Patch|Delete)\(' # Micronaut
  not_input_parameters:
    - '@(?:AuthenticationPrincipal|Context|Value|Auth|SessionAttribute|RequestAttribute)\b'
    - '\b(?:\w*Servlet(?:Request|Response)|HttpSession|Principal|Authentication|UserDetails|Jwt)\s+\w+$'
    - '\b(?:Model\w*|BindingResult|RedirectAttributes|Pageable|Locale|File)\s+\w+$'
  constrained_parameters:
    - '@Pattern\b'
    # One that is converted to a class of its own, such as an enum.
    - '@(?:(?:Request|Query|Path)Param|PathVariable)\b(?:\(.*\))? (?:final )?(?!String|Multipart|Object)[A-Z]\w+ \w+$'
  input_parameters:
    - '@(?:RequestParam|PathVariable|RequestBody|RequestHeader|CookieValue|RequestPart)\b' # Spring
    - '@(?:ModelAttribute|Argument)\b|\bMultipartFile\b'
    - '@(?:Query|Path|Form|Header|Cookie|Bean)Param\b' # JAX-RS
    - '@Rest(?:Query|Path|Form)\b' # Quarkus
    - '@(?:QueryValue|Body|Header)\b' # Micronaut
  number_types:
    - |-
      (?x:
        ^ (?: (?:List|Set|Optional) < )?
        (?: int | long | short | double | float | boolean | Integer | Long | Double | Boolean
          | UUID | BigDecimal | LocalDate\w* | Instant | @Pattern
        ) >? $
      )
  harmless:
    - '\.getSize\(\)$'
  numbers:
    - '^(?:Integer|Long|Double|Float|Boolean|LocalDate\w*|Instant)\.\w+\('
    - '^(?!String\.)[A-Z]\w+\.valueOf\(' # a number or an enum
  accessors:
    # A getter, but for those that give the whole value in another form, or a file's last name.
    - '\.get(?!Bytes$|FileName$|Name$|Canonical\w+$|Absolute\w+$)(?:[A-Z]\w*)?$'
  carriers:
    # Texts and collections.
    - '^(?:String|StringBuilder|StringBuffer|String\.(?:valueOf|join)|StringUtils\.trim\w*|Pattern\.compile)$'
    - '^(?:\[\]|(?:List|Set|Map)\.of|Arrays\.asList|ArrayList|JSONObject|Optional\.of\w*|Objects\.requireNonNull\w*)$'
    # Paths.
    - '^(?:File|Paths\.get|Path\.of|\w+Resource)$'
    - '^(?:StringUtils\.(?:cleanPath|getFilenameExtension)|FilenameUtils\.(?:getExtension|concat|normalize))$'
    # Addresses.
    - '^(?:URL|URI|URI\.create|Http(?:Get|Post)|InetAddress\.get\w*ByName|UriComponentsBuilder\.from\w+)$'
    # Streams.
    - '^(?:InputSource|StreamSource|\w*InputStream|\w*Reader|IOUtils\.to\w+)$'
    # Methods that join, decode or parse.
    - '\.(?:resolve|resolveSibling|concat|replace|replaceAll|decode|decodeBase64|matcher|readValue|readTree|fromJson)$'
  conversions:
    - '(?:^|\.)(?:String|StringBuilder|StringBuffer|toString|valueOf)\('
    - '(?:^|\.)(?:getBytes|toCharArray|trim|strip|toLowerCase|decode)\('
  joins:
    - '\.(?:resolve|resolveSibling|concat|replace|replaceAll)$'
  formats:
    - '\.(?:format|formatted|printf)$'
  appends:
    - '\.(?:append|add)$'
  fallbacks:
    - '\.(?:orElse|getOrDefault)$'
  maps:
    - '^(?:map|flatMap|forEach|filter|ifPresent)$'
  transforms:
    - '^(?:map|flatMap)$'

rust:
  request:
    - '\.(?:match_info|query_pairs|query_string)\('
    - '^(?:stream|socket|conn|(?:\w+\.)*TcpStream)\.read_[ui]\d+\w*\(' # a number from the network
    # The request object of any framework.
    - |-
      (?x:
        ^ (?: req | request | (?:\w+\.)* (?:Http)?Request ) \.
        (?: uri | url | path | query | queries | (?:get_)?params? | headers? | cookies?
          | body\w* | into_body | into_inner | form | parse_\w+
        ) \(
      )
  handlers:
    - '\b(?:Query|Path|Json|Form)<|Request\b'
  listeners:
    - '\.and\(\)\.(?:map|and_then|then)$' # warp's filters
  routes:
    - '#\[(?:\w+::)?(?:get|post|put|patch|delete|route)\(' # Actix, Rocket
    # A function that returns a reply.
    - '->\s*(?:Result<\s*)?(?:impl (?:warp::)?(?:Responder|IntoResponse|Reply)|HttpResponse)\b'
  not_input_parameters:
    # Every parameter whose type is none of these, since the rest are the application's state and guards.
    - |-
      (?x:
        ^ (?! [^:]* : \s*
          (?: &(?:'\w+[ ])?str | String | Option<(?:String|&str)> | Vec<\w+> | HashMap<String,[ ]String>
            | (?:web::)?(?:Bytes|Payload) | TempFile.* | Data<'_>
            | \w+(?:Query|Params|Form|Body|Request|Input|Payload)
          ) \s* $
        )
      )
  input_parameters:
    # The extractors of Axum, Actix and Rocket.
    - ':\s*(?:Option<)?(?:\w+::)*(?:Query|Path|Json|Form|RawQuery|TypedHeader|MultipartForm)<'
    - ':\s*(?:Option<)?(?:\w+::)*(?:HeaderMap|Multipart|CookieJar|RawQuery)\s*$'
  number_types:
    # One such type or a tuple of them, perhaps in a Path, an Option or a Vec.
    - |-
      (?x:
        ^ &? (?: (?:\w+::)* (?:Path|Option|Vec) < )? \(?
        (?: (?: [iu](?:8|16|32|64|128|size) | f32 | f64 | bool
              | (?:uuid::)?Uuid | NaiveDate | (?:\w+::)*Ip(?:v[46])?Addr
            ) \b ,? [ ]?
        )+
        \)? >? $
      )
  numbers:
    - '\.filter\(char\.is_|\.read_[ui]\d+\w*\('
    - '\bfrom_[bln]e_bytes\('
    - '\.parse<(?!String|Url|Uri|PathBuf)\w+>\(|<[iuf](?:\d+|size)>\('
  accessors:
    - '\.(?:get|get_one|query|into_inner|headers|match_info|uri|next_field|var)$'
  carriers:
    - '^(?:\[\]|vec!|Some|Ok|concat!|Box\.new|Cursor\.new)$'
    - '(?:^|\.)(?:String|PathBuf|Path|Url|Uri|OsStr|Cow|Regex|Parser|QueryBuilder)\.(?:new|from\w*|parse)$'
    - '\.(?:join|with_file_name|replace|canonicalize|lookup_host)$'
    - '\.(?:decode|from_utf8\w*|percent_decode\w*|from_str|from_slice)$'
  conversions:
    - '(?:^|\.)(?:as_\w+|to_string|to_owned|to_vec|into|into_bytes|from|clone|trim|to_lowercase)\('
    - '(?:^|\.)(?:unwrap|expect|Some|Ok)\('
  joins:
    - '\.(?:join|with_file_name|replace)$'
  formats:
    - '^(?:\w+\.)?(?:format|formatdoc|write|writeln|e?println|info|warn|error|debug|trace)!$'
  fills:
    - '\.push_html$' # pulldown-cmark
  writes:
    - '^write(?:ln)?!$'
  appends:
    - '\.(?:push_str|push|extend_from_slice)$'
  fallbacks:
    - '\.unwrap_or(?:_else)?$'
  maps:
    - '^(?:map|and_then|for_each|filter|filter_map|map_or|map_or_else|is_some_and|find)$'
  transforms:
    - '^(?:map|and_then|filter_map)$'
  exits:
    - '(?:^|\.)(?:panic!|bail!|unreachable!)$'
